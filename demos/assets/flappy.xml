<?xml version='1.0' encoding='utf-8'?>
<TextureAtlas imagePath="flappy.png">
  <SubTexture name="sky" x="2" y="2" width="384" height="512" frameX="0" frameY="0" frameWidth="384" frameHeight="512" />
  <SubTexture name="pipe" x="388" y="2" width="69" height="320" frameX="0" frameY="0" frameWidth="69" frameHeight="320" />
  <SubTexture name="mountains" x="459" y="2" width="384" height="174" frameX="0" frameY="-6" frameWidth="384" frameHeight="182" />
  <SubTexture name="clouds" x="845" y="2" width="318" height="154" frameX="-13" frameY="-7" frameWidth="384" frameHeight="170" />
  <SubTexture name="woods" x="2" y="516" width="384" height="92" frameX="0" frameY="-4" frameWidth="384" frameHeight="98" />
  <SubTexture name="ground" x="388" y="516" width="384" height="64" frameX="0" frameY="0" frameWidth="384" frameHeight="64" />
  <SubTexture name="hint" x="774" y="516" width="167" height="86" frameX="-6" frameY="-1" frameWidth="180" frameHeight="92" />
  <SubTexture name="get_ready" x="943" y="516" width="248" height="57" frameX="-16" frameY="-9" frameWidth="280" frameHeight="68" />
  <SubTexture name="game_over" x="2" y="610" width="258" height="45" frameX="-12" frameY="-11" frameWidth="280" frameHeight="68" />
  <SubTexture name="board" x="262" y="610" width="96" height="96" frameX="0" frameY="0" frameWidth="96" frameHeight="96" />
  <SubTexture name="button" x="360" y="610" width="64" height="48" frameX="0" frameY="0" frameWidth="64" frameHeight="48" />
  <SubTexture name="medal_bronze" x="426" y="610" width="56" height="54" frameX="0" frameY="-1" frameWidth="56" frameHeight="56" />
  <SubTexture name="medal_silver" x="484" y="610" width="56" height="54" frameX="0" frameY="-1" frameWidth="56" frameHeight="56" />
  <SubTexture name="medal_gold" x="542" y="610" width="56" height="54" frameX="0" frameY="-1" frameWidth="56" frameHeight="56" />
  <SubTexture name="bird0000" x="600" y="610" width="46" height="32" frameX="0" frameY="0" frameWidth="46" frameHeight="32" />
  <SubTexture name="bird0001" x="648" y="610" width="46" height="32" frameX="0" frameY="0" frameWidth="46" frameHeight="32" />
  <SubTexture name="bird0002" x="696" y="610" width="46" height="32" frameX="0" frameY="0" frameWidth="46" frameHeight="32" />
</TextureAtlas>
