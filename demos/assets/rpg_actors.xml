<?xml version='1.0' encoding='utf-8'?>
<TextureAtlas imagePath="rpg_actors.webp">
  <SubTexture name="marker0004" x="2" y="2" width="46" height="26" frameX="0" frameY="0" frameWidth="46" frameHeight="26" />
  <SubTexture name="marker0003" x="50" y="2" width="44" height="27" frameX="0" frameY="0" frameWidth="44" frameHeight="28" />
  <SubTexture name="marker0005" x="96" y="2" width="50" height="27" frameX="0" frameY="0" frameWidth="50" frameHeight="28" />
  <SubTexture name="marker0006" x="148" y="2" width="52" height="27" frameX="0" frameY="0" frameWidth="52" frameHeight="28" />
  <SubTexture name="marker0007" x="202" y="2" width="54" height="28" frameX="0" frameY="0" frameWidth="54" frameHeight="28" />
  <SubTexture name="marker0002" x="258" y="2" width="41" height="30" frameX="0" frameY="0" frameWidth="42" frameHeight="30" />
  <SubTexture name="marker0001" x="301" y="2" width="36" height="35" frameX="0" frameY="0" frameWidth="36" frameHeight="36" />
  <SubTexture name="marker0000" x="339" y="2" width="27" height="41" frameX="0" frameY="0" frameWidth="28" frameHeight="42" />
  <SubTexture name="chest0000" x="368" y="2" width="80" height="59" frameX="0" frameY="0" frameWidth="80" frameHeight="60" />
  <SubTexture name="chest0009" x="450" y="2" width="80" height="76" frameX="0" frameY="0" frameWidth="80" frameHeight="76" />
  <SubTexture name="chest0001" x="532" y="2" width="80" height="77" frameX="0" frameY="0" frameWidth="80" frameHeight="78" />
  <SubTexture name="chest0002" x="614" y="2" width="94" height="93" frameX="0" frameY="0" frameWidth="94" frameHeight="94" />
  <SubTexture name="elder_idle0000" x="710" y="2" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="elder_idle0001" x="764" y="2" width="52" height="86" frameX="-15" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="elder_idle0002" x="818" y="2" width="52" height="86" frameX="-15" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="elder_idle0003" x="872" y="2" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="elder_idle0004" x="926" y="2" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="elder_idle0005" x="980" y="2" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0000" x="1034" y="2" width="49" height="42" frameX="-18" frameY="-58" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0001" x="1085" y="2" width="49" height="45" frameX="-18" frameY="-55" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0002" x="1136" y="2" width="49" height="46" frameX="-18" frameY="-54" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0003" x="1187" y="2" width="49" height="45" frameX="-18" frameY="-55" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0004" x="2" y="97" width="49" height="42" frameX="-18" frameY="-58" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0005" x="53" y="97" width="49" height="39" frameX="-18" frameY="-61" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0006" x="104" y="97" width="49" height="38" frameX="-18" frameY="-62" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="slime_idle0007" x="155" y="97" width="49" height="39" frameX="-18" frameY="-61" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_s0000" x="206" y="97" width="52" height="89" frameX="-15" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_s0001" x="260" y="97" width="52" height="89" frameX="-15" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_s0002" x="314" y="97" width="52" height="89" frameX="-15" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_s0003" x="368" y="97" width="52" height="88" frameX="-15" frameY="-12" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0000" x="422" y="97" width="52" height="90" frameX="-15" frameY="-10" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0001" x="476" y="97" width="52" height="90" frameX="-15" frameY="-10" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0002" x="530" y="97" width="53" height="88" frameX="-14" frameY="-12" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0003" x="585" y="97" width="52" height="90" frameX="-15" frameY="-10" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0004" x="639" y="97" width="52" height="90" frameX="-15" frameY="-10" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0005" x="693" y="97" width="51" height="90" frameX="-16" frameY="-10" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0006" x="746" y="97" width="51" height="89" frameX="-16" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_s0007" x="799" y="97" width="51" height="90" frameX="-16" frameY="-10" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_sw0000" x="852" y="97" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_sw0001" x="906" y="97" width="52" height="86" frameX="-15" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_sw0002" x="960" y="97" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_sw0003" x="1014" y="97" width="52" height="85" frameX="-15" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0000" x="1068" y="97" width="52" height="87" frameX="-15" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0001" x="1122" y="97" width="55" height="86" frameX="-12" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0002" x="1179" y="97" width="56" height="85" frameX="-11" frameY="-15" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0003" x="2" y="189" width="55" height="86" frameX="-12" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0004" x="59" y="189" width="52" height="87" frameX="-15" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0005" x="113" y="189" width="50" height="87" frameX="-17" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0006" x="165" y="189" width="49" height="86" frameX="-18" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_sw0007" x="216" y="189" width="50" height="87" frameX="-17" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_w0000" x="268" y="189" width="49" height="80" frameX="-18" frameY="-20" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_w0001" x="319" y="189" width="49" height="80" frameX="-18" frameY="-20" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_w0002" x="370" y="189" width="49" height="80" frameX="-18" frameY="-20" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_w0003" x="421" y="189" width="49" height="79" frameX="-18" frameY="-21" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0000" x="472" y="189" width="49" height="82" frameX="-18" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0001" x="523" y="189" width="49" height="81" frameX="-18" frameY="-19" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0002" x="574" y="189" width="49" height="79" frameX="-18" frameY="-21" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0003" x="625" y="189" width="49" height="81" frameX="-18" frameY="-19" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0004" x="676" y="189" width="49" height="82" frameX="-18" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0005" x="727" y="189" width="49" height="82" frameX="-18" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0006" x="778" y="189" width="49" height="80" frameX="-18" frameY="-20" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_w0007" x="829" y="189" width="49" height="82" frameX="-18" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_nw0000" x="880" y="189" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_nw0001" x="931" y="189" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_nw0002" x="982" y="189" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_nw0003" x="1033" y="189" width="49" height="75" frameX="-18" frameY="-25" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0000" x="1084" y="189" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0001" x="1135" y="189" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0002" x="1186" y="189" width="49" height="75" frameX="-18" frameY="-25" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0003" x="2" y="278" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0004" x="53" y="278" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0005" x="104" y="278" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0006" x="155" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_nw0007" x="206" y="278" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_n0000" x="257" y="278" width="49" height="74" frameX="-18" frameY="-26" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_n0001" x="308" y="278" width="49" height="75" frameX="-18" frameY="-25" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_n0002" x="359" y="278" width="49" height="74" frameX="-18" frameY="-26" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_n0003" x="410" y="278" width="49" height="74" frameX="-18" frameY="-26" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0000" x="461" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0001" x="512" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0002" x="563" y="278" width="49" height="74" frameX="-18" frameY="-26" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0003" x="614" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0004" x="665" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0005" x="716" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0006" x="767" y="278" width="49" height="74" frameX="-18" frameY="-26" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_n0007" x="818" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_ne0000" x="869" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_ne0001" x="920" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_ne0002" x="971" y="278" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_ne0003" x="1022" y="278" width="49" height="75" frameX="-18" frameY="-25" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0000" x="1073" y="278" width="50" height="78" frameX="-17" frameY="-22" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0001" x="1125" y="278" width="50" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0002" x="1177" y="278" width="53" height="76" frameX="-16" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0003" x="2" y="358" width="53" height="77" frameX="-15" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0004" x="57" y="358" width="50" height="78" frameX="-17" frameY="-22" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0005" x="109" y="358" width="49" height="77" frameX="-18" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0006" x="160" y="358" width="49" height="76" frameX="-18" frameY="-24" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_ne0007" x="211" y="358" width="50" height="77" frameX="-17" frameY="-23" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_e0000" x="263" y="358" width="51" height="81" frameX="-16" frameY="-19" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_e0001" x="316" y="358" width="51" height="82" frameX="-16" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_e0002" x="369" y="358" width="51" height="81" frameX="-16" frameY="-19" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_e0003" x="422" y="358" width="51" height="81" frameX="-16" frameY="-19" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0000" x="475" y="358" width="54" height="83" frameX="-13" frameY="-17" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0001" x="531" y="358" width="54" height="83" frameX="-13" frameY="-17" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0002" x="587" y="358" width="54" height="82" frameX="-13" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0003" x="643" y="358" width="54" height="83" frameX="-13" frameY="-17" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0004" x="699" y="358" width="54" height="83" frameX="-13" frameY="-17" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0005" x="755" y="358" width="54" height="82" frameX="-13" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0006" x="811" y="358" width="54" height="81" frameX="-13" frameY="-19" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_e0007" x="867" y="358" width="54" height="82" frameX="-13" frameY="-18" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_se0000" x="923" y="358" width="49" height="87" frameX="-18" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_se0001" x="974" y="358" width="49" height="87" frameX="-18" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_se0002" x="1025" y="358" width="49" height="86" frameX="-18" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_idle_se0003" x="1076" y="358" width="49" height="86" frameX="-18" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0000" x="1127" y="358" width="49" height="89" frameX="-18" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0001" x="1178" y="358" width="49" height="89" frameX="-18" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0002" x="1229" y="358" width="49" height="87" frameX="-18" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0003" x="2" y="449" width="49" height="88" frameX="-18" frameY="-12" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0004" x="53" y="449" width="49" height="89" frameX="-18" frameY="-11" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0005" x="104" y="449" width="49" height="88" frameX="-18" frameY="-12" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0006" x="155" y="449" width="49" height="86" frameX="-18" frameY="-14" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="hero_walk_se0007" x="206" y="449" width="49" height="87" frameX="-18" frameY="-13" frameWidth="80" frameHeight="104" pivotX="40" pivotY="88" />
  <SubTexture name="spell0006" x="257" y="449" width="142" height="105" frameX="0" frameY="0" frameWidth="142" frameHeight="106" />
  <SubTexture name="chest0003" x="401" y="449" width="126" height="111" frameX="0" frameY="0" frameWidth="126" frameHeight="112" />
  <SubTexture name="chest0006" x="529" y="449" width="126" height="111" frameX="0" frameY="0" frameWidth="126" frameHeight="112" />
  <SubTexture name="spell0007" x="657" y="449" width="152" height="111" frameX="0" frameY="0" frameWidth="152" frameHeight="112" />
  <SubTexture name="spell0005" x="811" y="449" width="128" height="113" frameX="0" frameY="0" frameWidth="128" frameHeight="114" />
  <SubTexture name="chest0007" x="941" y="449" width="98" height="115" frameX="0" frameY="0" frameWidth="98" frameHeight="116" />
  <SubTexture name="chest0008" x="1041" y="449" width="97" height="117" frameX="0" frameY="0" frameWidth="98" frameHeight="118" />
  <SubTexture name="spell0004" x="1140" y="449" width="113" height="119" frameX="0" frameY="0" frameWidth="114" frameHeight="120" />
  <SubTexture name="chest0004" x="2" y="570" width="142" height="124" frameX="0" frameY="0" frameWidth="142" frameHeight="124" />
  <SubTexture name="chest0005" x="146" y="570" width="142" height="124" frameX="0" frameY="0" frameWidth="142" frameHeight="124" />
  <SubTexture name="spell0008" x="290" y="570" width="160" height="123" frameX="0" frameY="0" frameWidth="160" frameHeight="124" />
  <SubTexture name="spell0009" x="452" y="570" width="170" height="134" frameX="0" frameY="0" frameWidth="170" frameHeight="134" />
  <SubTexture name="spell0003" x="624" y="570" width="64" height="136" frameX="0" frameY="0" frameWidth="64" frameHeight="136" />
  <SubTexture name="spell0010" x="690" y="570" width="180" height="140" frameX="0" frameY="0" frameWidth="180" frameHeight="140" />
  <SubTexture name="spell0013" x="872" y="570" width="192" height="142" frameX="0" frameY="0" frameWidth="192" frameHeight="142" />
  <SubTexture name="portal0010" x="1066" y="570" width="104" height="144" frameX="0" frameY="0" frameWidth="104" frameHeight="144" />
  <SubTexture name="portal0000" x="1172" y="570" width="101" height="146" frameX="0" frameY="0" frameWidth="102" frameHeight="146" />
  <SubTexture name="portal0001" x="2" y="718" width="100" height="145" frameX="0" frameY="0" frameWidth="100" frameHeight="146" />
  <SubTexture name="portal0002" x="104" y="718" width="99" height="145" frameX="0" frameY="0" frameWidth="100" frameHeight="146" />
  <SubTexture name="portal0003" x="205" y="718" width="99" height="146" frameX="0" frameY="0" frameWidth="100" frameHeight="146" />
  <SubTexture name="portal0007" x="306" y="718" width="106" height="146" frameX="0" frameY="0" frameWidth="106" frameHeight="146" />
  <SubTexture name="portal0009" x="414" y="718" width="105" height="146" frameX="0" frameY="0" frameWidth="106" frameHeight="146" />
  <SubTexture name="portal0011" x="521" y="718" width="103" height="145" frameX="0" frameY="0" frameWidth="104" frameHeight="146" />
  <SubTexture name="spell0011" x="626" y="718" width="186" height="145" frameX="0" frameY="0" frameWidth="186" frameHeight="146" />
  <SubTexture name="spell0012" x="814" y="718" width="190" height="145" frameX="0" frameY="0" frameWidth="190" frameHeight="146" />
  <SubTexture name="portal0004" x="1006" y="718" width="101" height="147" frameX="0" frameY="0" frameWidth="102" frameHeight="148" />
  <SubTexture name="portal0008" x="1109" y="718" width="106" height="147" frameX="0" frameY="0" frameWidth="106" frameHeight="148" />
  <SubTexture name="portal0005" x="2" y="867" width="104" height="149" frameX="0" frameY="0" frameWidth="104" frameHeight="150" />
  <SubTexture name="portal0006" x="108" y="867" width="105" height="150" frameX="0" frameY="0" frameWidth="106" frameHeight="150" />
  <SubTexture name="spell0002" x="215" y="867" width="78" height="164" frameX="0" frameY="0" frameWidth="78" frameHeight="164" />
  <SubTexture name="spell0001" x="295" y="867" width="93" height="193" frameX="0" frameY="0" frameWidth="94" frameHeight="194" />
  <SubTexture name="spell0000" x="390" y="867" width="108" height="221" frameX="0" frameY="0" frameWidth="108" frameHeight="222" />
</TextureAtlas>
