<?xml version='1.0' encoding='utf-8'?>
<TextureAtlas imagePath="rpg_village_scenery.webp">
  <SubTexture name="pumpkins" x="2" y="2" width="52" height="29" frameX="-9" frameY="-9" frameWidth="70" frameHeight="47" pivotX="34" pivotY="28" />
  <SubTexture name="barrels" x="56" y="2" width="46" height="40" frameX="-9" frameY="-9" frameWidth="64" frameHeight="58" pivotX="31" pivotY="40" />
  <SubTexture name="rock" x="104" y="2" width="48" height="40" frameX="-9" frameY="-9" frameWidth="66" frameHeight="58" pivotX="31" pivotY="38" />
  <SubTexture name="flower_bush" x="154" y="2" width="57" height="43" frameX="-9" frameY="-9" frameWidth="75" frameHeight="61" pivotX="38" pivotY="42" />
  <SubTexture name="berry_bush" x="213" y="2" width="57" height="43" frameX="-9" frameY="-9" frameWidth="75" frameHeight="61" pivotX="38" pivotY="42" />
  <SubTexture name="runestone" x="272" y="2" width="34" height="80" frameX="-9" frameY="-9" frameWidth="52" frameHeight="98" pivotX="26" pivotY="80" />
  <SubTexture name="lamp" x="308" y="2" width="28" height="90" frameX="-9" frameY="-9" frameWidth="46" frameHeight="108" pivotX="23" pivotY="94" />
  <SubTexture name="fountain" x="338" y="2" width="128" height="109" frameX="-9" frameY="-9" frameWidth="146" frameHeight="127" pivotX="73" pivotY="87" />
  <SubTexture name="cherry" x="468" y="2" width="117" height="152" frameX="-9" frameY="-9" frameWidth="135" frameHeight="170" pivotX="68" pivotY="150" />
  <SubTexture name="oak" x="587" y="2" width="131" height="155" frameX="-9" frameY="-9" frameWidth="149" frameHeight="173" pivotX="75" pivotY="153" />
  <SubTexture name="maple" x="720" y="2" width="125" height="156" frameX="-9" frameY="-9" frameWidth="143" frameHeight="174" pivotX="73" pivotY="154" />
  <SubTexture name="pine" x="847" y="2" width="89" height="163" frameX="-9" frameY="-9" frameWidth="107" frameHeight="181" pivotX="53" pivotY="166" />
  <SubTexture name="red_cottage" x="938" y="2" width="194" height="186" frameX="-9" frameY="-9" frameWidth="212" frameHeight="204" pivotX="106" pivotY="154" />
  <SubTexture name="blue_cottage" x="2" y="190" width="194" height="199" frameX="-9" frameY="-9" frameWidth="212" frameHeight="217" pivotX="106" pivotY="167" />
  <SubTexture name="straw_cottage" x="198" y="190" width="194" height="199" frameX="-9" frameY="-9" frameWidth="212" frameHeight="217" pivotX="106" pivotY="167" />
  <SubTexture name="windmill" x="394" y="190" width="175" height="219" frameX="-9" frameY="-9" frameWidth="193" frameHeight="237" pivotX="122" pivotY="193" />
</TextureAtlas>
