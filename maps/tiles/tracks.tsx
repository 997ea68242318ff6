<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tracks" tilewidth="360" tileheight="360" tilecount="9" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="180" height="108" source="road-1.png"/>
 </tile>
 <tile id="1">
  <image width="180" height="108" source="road-2.png"/>
 </tile>
 <tile id="2">
  <image width="180" height="108" source="road-3.png"/>
 </tile>
 <tile id="3">
  <image width="240" height="198" source="shingle-1.png"/>
 </tile>
 <tile id="4">
  <image width="240" height="198" source="shingle-2.png"/>
 </tile>
 <tile id="5">
  <image width="240" height="198" source="shingle-3.png"/>
 </tile>
 <tile id="6">
  <image width="360" height="360" source="yard.png"/>
 </tile>
 <tile id="7">
  <image width="360" height="360" source="moor.png"/>
 </tile>
 <tile id="8">
  <image width="180" height="180" source="soot.png"/>
 </tile>
</tileset>
