<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="brushes" tilewidth="45" tileheight="45" tilecount="384" columns="16">
 <image source="brushes.png" width="720" height="1080" />
 <tile id="0" type="cover" />
 <tile id="1" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="15" type="cover" />
 <tile id="16" type="cover" />
 <tile id="17" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="18" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="19" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="20" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="21" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="22" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="26" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="27" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="28" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="29" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="30" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="31" type="cover" />
 <tile id="32" type="cover" />
 <tile id="33" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="34" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="35" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="36" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="37" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="38" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="39" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="40" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="41" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="42" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="43" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="44" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="45" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="46" type="cover">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="47" type="cover" />
 <tile id="48" type="difficult" />
 <tile id="49" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="50" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="52" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="53" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="54" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="55" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="56" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="57" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="58" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="59" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="60" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="61" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="62" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="63" type="difficult" />
 <tile id="64" type="difficult" />
 <tile id="65" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="66" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="67" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="68" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="69" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="70" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="71" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="72" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="73" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="74" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="75" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="76" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="77" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="78" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="79" type="difficult" />
 <tile id="80" type="difficult" />
 <tile id="81" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="82" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="83" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="84" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="85" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="86" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="87" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="88" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="89" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="90" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="91" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="92" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="93" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="94" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="95" type="difficult" />
 <tile id="96" type="woods" />
 <tile id="97" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="98" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="99" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="100" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="101" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="102" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="103" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="104" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="105" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="106" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="107" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="108" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="109" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="110" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="111" type="woods" />
 <tile id="112" type="woods" />
 <tile id="113" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="114" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="115" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="116" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="117" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="118" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="119" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="120" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="121" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="122" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="123" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="124" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="125" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="126" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="127" type="woods" />
 <tile id="128" type="woods" />
 <tile id="129" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="130" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="131" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="132" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="133" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="134" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="135" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="136" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="137" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="138" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="139" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="140" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="141" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="142" type="woods">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="143" type="woods" />
 <tile id="144" type="impassable" />
 <tile id="145" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="146" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="147" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="148" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="149" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="150" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="151" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="152" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="153" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="154" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="155" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="156" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="157" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="158" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="159" type="impassable" />
 <tile id="160" type="impassable" />
 <tile id="161" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="162" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="163" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="164" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="165" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="166" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="167" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="168" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="169" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="170" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="171" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="172" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="173" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="174" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="175" type="impassable" />
 <tile id="176" type="impassable" />
 <tile id="177" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="178" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="179" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="180" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="181" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="182" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="183" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="184" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="185" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="186" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="187" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="188" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="189" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="190" type="impassable">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="191" type="impassable" />
 <tile id="192" type="ruins" />
 <tile id="193" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="194" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="195" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="196" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="197" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="198" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="199" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="200" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="201" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="202" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="203" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="204" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="205" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="206" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="207" type="ruins" />
 <tile id="208" type="ruins" />
 <tile id="209" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="210" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="211" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="212" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="213" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="214" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="215" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="216" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="217" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="218" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="219" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="220" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="221" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="222" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="223" type="ruins" />
 <tile id="224" type="ruins" />
 <tile id="225" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="226" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="227" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="228" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="229" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="230" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="231" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="232" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="233" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="234" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="235" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="236" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="237" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="238" type="ruins">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="239" type="ruins" />
 <tile id="240" type="difficult" />
 <tile id="241" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="242" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="243" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="244" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="245" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="246" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="247" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="248" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="249" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="250" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="251" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="252" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="253" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="254" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="255" type="difficult" />
 <tile id="256" type="difficult" />
 <tile id="257" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="258" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="259" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="260" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="261" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="262" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="263" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="264" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="265" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="266" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="267" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="268" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="269" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="270" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="271" type="difficult" />
 <tile id="272" type="difficult" />
 <tile id="273" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="274" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="275" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="276" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="277" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="278" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="279" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="280" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="281" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="282" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="283" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="284" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="285" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="286" type="difficult">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="287" type="difficult" />
 <tile id="288" type="dangerous" />
 <tile id="289" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="290" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="291" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="292" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="293" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="294" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="295" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="296" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="297" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="298" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="299" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="300" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="301" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="302" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="303" type="dangerous" />
 <tile id="304" type="dangerous" />
 <tile id="305" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="306" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="307" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="308" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="309" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="310" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="311" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="312" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="313" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="314" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="315" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="316" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="317" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="318" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="319" type="dangerous" />
 <tile id="320" type="dangerous" />
 <tile id="321" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="322" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45" />
   </object>
  </objectgroup>
 </tile>
 <tile id="323" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="324" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="325" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="326" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,22.5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="327" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 0,45 0,22.5 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="328" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="329" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="330" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 22.5,45 0,22.5 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="331" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,45 22.5,45 0,22.5 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="332" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22.5,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="333" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,0 45,22.5 22.5,45 0,45 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="334" type="dangerous">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="45,22.5 45,45 0,45 0,0 22.5,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="335" type="dangerous" />
 <wangsets>
  <wangset name="Wheat (cover)" type="corner" tile="0">
   <wangcolor name="Wheat (cover)" color="#d6c46e" tile="0" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="2" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="3" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="5" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="6" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="8" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="9" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="10" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="12" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="13" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="14" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="18" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="19" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="21" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="22" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="24" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="26" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="28" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="29" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="30" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="32" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="33" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="34" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="35" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="38" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="40" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="41" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="42" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="44" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="45" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="46" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Plough (difficult)" type="corner" tile="48">
   <wangcolor name="Plough (difficult)" color="#967046" tile="48" probability="1" />
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="49" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="50" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="51" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="53" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="54" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="56" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="57" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="58" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="60" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="61" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="62" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="65" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="66" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="67" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="68" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="69" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="70" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="72" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="73" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="74" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="75" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="77" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="78" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="81" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="82" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="83" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="84" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="85" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="86" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="88" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="89" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="90" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="91" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="92" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="93" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="94" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Thicket (woods)" type="corner" tile="96">
   <wangcolor name="Thicket (woods)" color="#3c8c46" tile="96" probability="1" />
   <wangtile tileid="96" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="98" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="99" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="100" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="101" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="102" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="104" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="105" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="106" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="107" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="108" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="109" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="110" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="113" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="114" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="115" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="116" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="117" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="118" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="119" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="120" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="121" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="122" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="123" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="124" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="125" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="126" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="128" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="129" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="130" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="131" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="133" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="134" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="136" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="137" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="138" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="139" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="140" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="141" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="142" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Water (impassable)" type="corner" tile="144">
   <wangcolor name="Water (impassable)" color="#3c6eaa" tile="144" probability="1" />
   <wangtile tileid="144" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="145" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="146" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="147" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="148" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="149" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="150" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="151" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="152" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="153" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="154" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="155" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="156" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="157" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="158" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="159" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="160" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="161" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="162" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="163" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="164" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="165" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="166" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="167" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="168" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="169" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="170" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="171" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="172" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="173" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="174" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="175" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="177" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="178" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="179" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="180" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="181" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="182" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="183" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="184" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="185" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="186" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="187" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="188" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="189" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="190" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="191" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Rubble (ruins)" type="corner" tile="192">
   <wangcolor name="Rubble (ruins)" color="#aa9682" tile="192" probability="1" />
   <wangtile tileid="192" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="193" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="194" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="195" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="196" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="197" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="198" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="199" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="200" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="201" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="202" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="203" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="204" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="205" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="206" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="207" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="208" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="209" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="210" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="211" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="212" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="213" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="214" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="215" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="216" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="217" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="218" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="219" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="220" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="221" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="222" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="223" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="224" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="225" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="226" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="227" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="228" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="229" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="230" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="231" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="232" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="233" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="234" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="235" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="236" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="237" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="238" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="239" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Drift (difficult)" type="corner" tile="240">
   <wangcolor name="Drift (difficult)" color="#d2e2f4" tile="240" probability="1" />
   <wangtile tileid="240" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="241" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="242" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="243" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="244" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="245" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="246" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="247" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="248" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="249" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="250" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="251" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="252" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="253" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="254" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="255" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="256" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="257" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="258" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="259" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="260" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="261" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="262" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="263" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="264" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="265" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="266" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="267" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="268" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="269" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="270" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="271" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="272" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="273" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="274" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="275" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="276" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="277" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="278" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="279" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="280" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="281" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="282" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="283" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="284" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="285" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="286" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="287" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Cinders (dangerous)" type="corner" tile="288">
   <wangcolor name="Cinders (dangerous)" color="#e65a28" tile="288" probability="1" />
   <wangtile tileid="288" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="289" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="290" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="291" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="292" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="293" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="294" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="295" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="296" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="297" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="298" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="299" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="300" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="301" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="302" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="303" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="304" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="305" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="306" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="307" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="308" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="309" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="310" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="311" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="312" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="313" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="314" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="315" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="316" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="317" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="318" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="319" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="320" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="321" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="322" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="323" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="324" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="325" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="326" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="327" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="328" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="329" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="330" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="331" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="332" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="333" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="334" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="335" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Paving (scenery)" type="corner" tile="336">
   <wangcolor name="Paving (scenery)" color="#8c8c8c" tile="336" probability="1" />
   <wangtile tileid="336" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="337" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="338" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="339" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="340" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="341" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="342" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="343" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="344" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="345" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="346" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="347" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="348" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="349" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="350" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="351" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="352" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="353" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="354" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="355" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="356" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="357" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="358" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="359" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="360" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="361" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="362" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="363" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="364" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="365" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="366" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="367" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="368" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="369" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="370" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="371" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="372" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="373" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="374" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="375" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="376" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="377" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="378" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="379" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="380" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="381" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="382" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="383" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
