<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="difficult" color="#c8a050">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="dangerous" color="#f05a28">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="impassable" color="#3c3c50">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="climbable" color="#a08cc8">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="woods" color="#28a046">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="5"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="ruins" color="#c8beaa">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="4"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="cover" color="#d2dc64">
  <property name="blocks_sight" type="bool" default="false"/>
  <property name="cover" type="string" propertytype="save" default="5"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="building" color="#b4503c">
  <property name="armour" type="int" default="12"/>
  <property name="blocks_sight" type="bool" default="true"/>
  <property name="cover" type="string" propertytype="save" default="none"/>
  <property name="hp" type="int" default="3"/>
  <property name="paint" type="bool" default="true"/>
  <property name="thickness" type="float" default="5"/>
 </objecttype>
 <objecttype name="deployment" color="#3c8cf0">
  <property name="home_edge" type="string" propertytype="edge" default="nearest"/>
  <property name="side" type="int" default="1"/>
 </objecttype>
 <objecttype name="objective" color="#ffc83c"/>
 <objecttype name="unit" color="#ffffff">
  <property name="side" type="int" default="1"/>
 </objecttype>
</objecttypes>
