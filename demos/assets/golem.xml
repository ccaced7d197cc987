<?xml version='1.0' encoding='utf-8'?>
<TextureAtlas imagePath="golem.png">
  <SubTexture name="idle0000" x="2" y="2" width="178" height="207" frameX="-87" frameY="-44" frameWidth="300" frameHeight="260" pivotX="186" pivotY="250" />
  <SubTexture name="idle0001" x="182" y="2" width="178" height="206" frameX="-86" frameY="-45" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0002" x="362" y="2" width="180" height="205" frameX="-85" frameY="-46" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0003" x="544" y="2" width="180" height="205" frameX="-84" frameY="-46" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0004" x="726" y="2" width="180" height="206" frameX="-84" frameY="-45" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0005" x="908" y="2" width="180" height="207" frameX="-84" frameY="-44" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0006" x="1090" y="2" width="179" height="208" frameX="-85" frameY="-43" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0007" x="2" y="212" width="179" height="208" frameX="-86" frameY="-43" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0008" x="183" y="212" width="178" height="208" frameX="-86" frameY="-43" frameWidth="300" frameHeight="260" />
  <SubTexture name="idle0009" x="363" y="212" width="178" height="208" frameX="-87" frameY="-43" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0000" x="543" y="212" width="181" height="204" frameX="-90" frameY="-47" frameWidth="300" frameHeight="260" pivotX="186" pivotY="250" />
  <SubTexture name="attack0001" x="726" y="212" width="182" height="201" frameX="-94" frameY="-51" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0002" x="910" y="212" width="203" height="204" frameX="-89" frameY="-47" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0003" x="2" y="422" width="203" height="225" frameX="-87" frameY="-26" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0004" x="207" y="422" width="204" height="238" frameX="-88" frameY="-13" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0005" x="413" y="422" width="204" height="246" frameX="-88" frameY="-5" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0006" x="619" y="422" width="177" height="247" frameX="-91" frameY="-3" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0007" x="798" y="422" width="214" height="237" frameX="-28" frameY="-14" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0008" x="1014" y="422" width="204" height="186" frameX="-38" frameY="-65" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0009" x="2" y="671" width="191" height="189" frameX="-53" frameY="-62" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0010" x="195" y="671" width="166" height="200" frameX="-80" frameY="-51" frameWidth="300" frameHeight="260" />
  <SubTexture name="attack0011" x="363" y="671" width="157" height="206" frameX="-89" frameY="-45" frameWidth="300" frameHeight="260" />
  <SubTexture name="hurt0000" x="522" y="671" width="198" height="204" frameX="-90" frameY="-47" frameWidth="300" frameHeight="260" pivotX="186" pivotY="250" />
  <SubTexture name="hurt0001" x="722" y="671" width="205" height="205" frameX="-90" frameY="-46" frameWidth="300" frameHeight="260" />
  <SubTexture name="hurt0002" x="929" y="671" width="184" height="198" frameX="-98" frameY="-54" frameWidth="300" frameHeight="260" />
  <SubTexture name="hurt0003" x="2" y="879" width="177" height="203" frameX="-91" frameY="-48" frameWidth="300" frameHeight="260" />
  <SubTexture name="impact0000" x="181" y="879" width="84" height="84" frameX="-22" frameY="-22" frameWidth="128" frameHeight="128" pivotX="64" pivotY="64" />
  <SubTexture name="impact0001" x="267" y="879" width="96" height="105" frameX="-18" frameY="-6" frameWidth="128" frameHeight="128" />
  <SubTexture name="impact0002" x="365" y="879" width="97" height="100" frameX="-15" frameY="-16" frameWidth="128" frameHeight="128" />
  <SubTexture name="impact0003" x="464" y="879" width="109" height="114" frameX="-8" frameY="-9" frameWidth="128" frameHeight="128" />
  <SubTexture name="impact0004" x="575" y="879" width="117" height="117" frameX="-4" frameY="-8" frameWidth="128" frameHeight="128" />
  <SubTexture name="impact0005" x="694" y="879" width="118" height="119" frameX="-5" frameY="-6" frameWidth="128" frameHeight="128" />
  <SubTexture name="shadow" x="814" y="879" width="143" height="28" frameX="-9" frameY="-2" frameWidth="160" frameHeight="32" />
  <SubTexture name="ember" x="959" y="879" width="12" height="12" frameX="0" frameY="0" frameWidth="12" frameHeight="12" />
  <SubTexture name="bar_frame" x="2" y="1084" width="320" height="28" frameX="0" frameY="0" frameWidth="320" frameHeight="28" />
  <SubTexture name="bar_fill" x="324" y="1084" width="300" height="12" frameX="0" frameY="0" frameWidth="300" frameHeight="12" />
</TextureAtlas>
