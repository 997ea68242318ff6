<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="difficult" color="#c8a050">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="difficult_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="dangerous" color="#f05a28">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="dangerous_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="impassable" color="#3c3c50">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="impassable_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="climbable" color="#a08cc8">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="climbable_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="woods" color="#28a046">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="5"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="woods_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="ruins" color="#c8beaa">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="4"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="ruins_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="cover" color="#d2dc64">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="5"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="cover_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="building" color="#b4503c">
  <property name="armour" type="int" default="12"/>
  <property name="blocks_sight" type="bool" default="true"/>
  <property name="capacity" type="int" default="0"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="fire_points" type="int" default="0"/>
  <property name="height" type="int" default="2"/>
  <property name="hp" type="int" default="3"/>
  <property name="look" type="string" propertytype="building_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="deployment" color="#3c8cf0">
  <property name="home_edge" type="string" propertytype="edge" default="nearest"/>
  <property name="side" type="int" default="1"/>
 </objecttype>
 <objecttype name="objective" color="#ffc83c">
  <property name="carried" type="bool" default="false"/>
  <property name="points" type="int" default="1"/>
  <property name="radius" type="float" default="45"/>
  <property name="scored" type="string" propertytype="scored" default="rounds"/>
  <property name="side" type="string" propertytype="side_or_none" default="none"/>
 </objecttype>
 <objecttype name="unit" color="#ffffff">
  <property name="after" type="string" default=""/>
  <property name="round" type="int" default="0"/>
  <property name="side" type="int" default="1"/>
 </objecttype>
 <objecttype name="road" color="#dcc08c">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="road_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="60"/>
 </objecttype>
 <objecttype name="bridge" color="#8cb4c8">
  <property name="armour" type="int" default="12"/>
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="hp" type="int" default="0"/>
  <property name="look" type="string" propertytype="bridge_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="60"/>
 </objecttype>
 <objecttype name="hill" color="#a0783c">
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="height" type="int" default="1"/>
  <property name="look" type="string" propertytype="hill_look" default="by name"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="label" color="#f0f0dc"/>
 <objecttype name="trigger" color="#e65ac8">
  <property name="after" type="string" default=""/>
  <property name="count" type="int" default="1"/>
  <property name="exit" type="bool" default="false"/>
  <property name="goal" type="string" default=""/>
  <property name="objective" type="string" default=""/>
  <property name="remove" type="string" default=""/>
  <property name="repeat" type="bool" default="false"/>
  <property name="revive" type="string" propertytype="side_or_none" default="none"/>
  <property name="round" type="int" default="0"/>
  <property name="say" type="string" default=""/>
  <property name="score1" type="int" default="0"/>
  <property name="score2" type="int" default="0"/>
  <property name="side" type="string" propertytype="side_or_none" default="none"/>
  <property name="unit" type="string" default=""/>
  <property name="unless" type="string" default=""/>
  <property name="when" type="string" propertytype="when" default="none"/>
  <property name="win" type="string" propertytype="side_or_none" default="none"/>
 </objecttype>
 <objecttype name="battle" color="#c8a050">
  <property name="before" type="string" default=""/>
  <property name="enemy" type="string" default=""/>
  <property name="enemy_points" type="int" default="0"/>
  <property name="first" type="bool" default="false"/>
  <property name="if_lost" type="string" default=""/>
  <property name="if_won" type="string" default=""/>
  <property name="lost" type="string" default=""/>
  <property name="map" type="string" default=""/>
  <property name="mission" type="string" propertytype="mission" default="usual"/>
  <property name="points" type="int" default="0"/>
  <property name="rounds" type="int" default="0"/>
  <property name="side" type="int" default="1"/>
  <property name="supplies" type="int" default="100"/>
  <property name="temper" type="string" propertytype="enemy_temper" default="usual"/>
  <property name="won" type="string" default=""/>
 </objecttype>
 <objecttype name="roster" color="#78aadc">
  <property name="background" type="string" default=""/>
  <property name="model" type="string" default=""/>
  <property name="unit" type="string" default=""/>
 </objecttype>
</objecttypes>
