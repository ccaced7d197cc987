<?xml version='1.0' encoding='utf-8'?>
<TextureAtlas imagePath="rpg_cave_scenery.webp">
  <SubTexture name="dark_rock" x="2" y="2" width="49" height="39" frameX="-9" frameY="-9" frameWidth="67" frameHeight="57" pivotX="31" pivotY="37" />
  <SubTexture name="broken_pillar" x="53" y="2" width="54" height="75" frameX="-9" frameY="-9" frameWidth="72" frameHeight="93" pivotX="36" pivotY="67" />
  <SubTexture name="runestone" x="109" y="2" width="34" height="80" frameX="-9" frameY="-9" frameWidth="52" frameHeight="98" pivotX="26" pivotY="80" />
  <SubTexture name="rose_toadstool" x="145" y="2" width="79" height="89" frameX="-11" frameY="-10" frameWidth="102" frameHeight="111" pivotX="48" pivotY="81" />
  <SubTexture name="amber_crystal" x="226" y="2" width="73" height="94" frameX="-10" frameY="-13" frameWidth="94" frameHeight="117" pivotX="48" pivotY="84" />
  <SubTexture name="blue_crystal" x="301" y="2" width="76" height="110" frameX="-10" frameY="-13" frameWidth="98" frameHeight="133" pivotX="49" pivotY="99" />
  <SubTexture name="rose_crystal" x="379" y="2" width="89" height="110" frameX="-10" frameY="-13" frameWidth="110" frameHeight="133" pivotX="53" pivotY="99" />
  <SubTexture name="mint_toadstool" x="470" y="2" width="100" height="113" frameX="-10" frameY="-10" frameWidth="121" frameHeight="135" pivotX="56" pivotY="103" />
  <SubTexture name="stalagmite" x="572" y="2" width="59" height="121" frameX="-9" frameY="-9" frameWidth="77" frameHeight="139" pivotX="37" pivotY="118" />
  <SubTexture name="pillar" x="633" y="2" width="54" height="140" frameX="-9" frameY="-9" frameWidth="72" frameHeight="158" pivotX="36" pivotY="135" />
  <SubTexture name="great_crystal" x="689" y="2" width="148" height="239" frameX="-10" frameY="-13" frameWidth="170" frameHeight="262" pivotX="82" pivotY="212" />
</TextureAtlas>
