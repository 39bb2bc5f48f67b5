<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/" GEDI_version="2.4">
	<DL_DOCUMENT src="4-ruled.jpg" docTag="xml" NrOfPages="1">
		<DL_PAGE gedi_type="DL_PAGE" src="4-ruled.jpg" pageID="1" width="1732" height="2232">
			<DL_ZONE gedi_type="GRAPHICS" id="r1-1" col="70" row="520" width="110" height="110" nextZoneID="r1-2"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-2" polygon="(888,220);(869,236);(816,262);(440,259);(316,245);(297,196);(305,191);(355,186);(646,185);(842,202);(861,206)" confidence="0.94" contents="Tuesday 14 April - north pier" nextZoneID="r1-3"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-3" polygon="(1369,329);(1360,337);(1039,368);(699,368);(406,356);(296,327);(288,281);(297,276);(339,268);(1228,271);(1366,280)" confidence="0.91" contents="Thick fog at first light, lifting by eight. Walked out" nextZoneID="r1-4"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-4" col="281" row="340" width="1105" height="180" confidence="0.99" contents="along the jetty to look at the new gauge. The float hangs freely and the pen is drawing a good clean line." nextZoneID="r1-5"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-5" polygon="(1367,550);(1366,553);(1150,596);(311,588);(303,584);(281,549);(285,515);(288,512);(310,508);(782,500);(1166,509);(1358,517)" confidence="0.98" contents="High water at 9.42, a littlc over sixteen feet, which" nextZoneID="r1-6"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-6" polygon="(1309,605);(1289,653);(995,678);(351,673);(292,628);(292,596);(365,582);(963,579);(1292,582)" confidence="0.90" contents="is four inches more than the table gives. Probably" nextZoneID="r1-7"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-7" polygon="(1285,702);(1195,746);(733,749);(296,711);(292,706);(290,676);(296,662);(719,649);(1157,656);(1261,669)" confidence="0.85" contents="the westerly wind piling it up in thc sound again." nextZoneID="r1-8"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-8" polygon="(703,817);(691,870);(630,890);(325,870);(299,862);(283,833);(296,823);(350,816)" confidence="0.71" contents="Wednesday 15 April" nextZoneID="r1-9"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-9" col="282" row="887" width="515" height="98" confidence="0.74" contents="Changed the chart paper" nextZoneID="r1-10"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-10" col="797" row="887" width="515" height="98" confidence="0.61" contents="and wound the clock. Two" nextZoneID="r1-11"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-11" polygon="(1274,1029);(1185,1052);(468,1068);(278,1019);(275,1014);(277,998);(290,989);(364,970);(424,966);(1181,986);(1259,1001)" confidence="0.63" contents="seals lying on the slipway, quite unbothered by us." nextZoneID="r1-12"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-12" polygon="(1302,1092);(1114,1140);(557,1142);(451,1140);(292,1097);(284,1087);(284,1078);(289,1064);(307,1051);(415,1046);(1127,1046);(1289,1078)" confidence="0.95" contents="Counted forty geese going north just before noon." nextZoneID="r1-13"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-13" polygon="(1391,1182);(1002,1228);(397,1216);(304,1184);(287,1138);(345,1129);(1045,1130);(1264,1143);(1377,1154)" confidence="0.90" contents="The ferry was late, so the spare float did not come." nextZoneID="r1-14"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-14" polygon="(1301,1264);(1143,1282);(618,1300);(270,1258);(268,1253);(277,1215);(298,1211);(509,1206);(1097,1205);(1290,1237);(1295,1240)" confidence="0.96" contents="Must ask Edwin for the key to the old lamp store." nextZoneID="r1-15"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-15" polygon="(660,1356);(643,1413);(580,1432);(447,1432);(296,1415);(292,1410);(281,1369);(290,1364);(334,1355)" confidence="0.87" contents="Thursday 16 April" nextZoneID="r1-16"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-16" polygon="(1387,1499);(1362,1505);(1071,1538);(338,1533);(288,1494);(289,1457);(310,1451);(484,1444);(691,1443);(1093,1446);(1328,1454);(1379,1460)" confidence="0.92" contents="Bright and very cold. Read the staff by eye at both" nextZoneID="r1-17"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-17" polygon="(1269,1563);(1259,1569);(1089,1612);(535,1608);(277,1573);(273,1568);(272,1558);(280,1526);(306,1520);(442,1516);(1084,1520);(1257,1526)" confidence="0.97" contents="tidcs and the gauge agrees to within half an inch." nextZoneID="r1-18"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-18" polygon="(1294,1645);(1280,1658);(732,1672);(285,1645);(277,1614);(300,1599);(424,1591);(877,1598);(1281,1614)" confidence="0.98" contents="Painted the lower steps while the water was out."/>
		</DL_PAGE>
	</DL_DOCUMENT>
</GEDI>
