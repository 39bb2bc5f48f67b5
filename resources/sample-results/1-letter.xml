<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/" GEDI_version="2.4">
	<DL_DOCUMENT src="1-letter.jpg" docTag="xml" NrOfPages="1">
		<DL_PAGE gedi_type="DL_PAGE" src="1-letter.jpg" pageID="1" width="1732" height="2232">
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-1" col="1200" row="414" width="281" height="73" confidence="0.85" contents="l2 March 1987 Our ref. HM/87/214" nextZoneID="r1-2"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-2" col="235" row="472" width="277" height="155" confidence="0.95" contents="Mr Edwin Tarrowby The Harbour Office 4 Capstan Row Isle of Skelvoe" nextZoneID="r1-3"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-3" col="239" row="703" width="260" height="41" confidence="0.99" contents="Dear Mr Tarrowby," nextZoneID="r1-4"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-4" col="239" row="781" width="664" height="42" confidence="0.72" contents="Quotation for a new tide gauge at the north pier" nextZoneID="r1-5"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-5" col="242" row="849" width="623" height="127" confidence="0.82" contents="Thank you for showing our engineer round the north pier last wcck. The old gaugc has served you for forty years, and" nextZoneID="r1-6"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-6" col="865" row="849" width="623" height="127" confidence="0.68" contents="its brass case is sound, but the float and the clockwork are worn past repair. We can supply and fit the following:" nextZoneID="r1-7"/>
			<DL_ZONE gedi_type="TABLE" id="r1-7" col="236" row="1001" width="1261" height="364" confidence="0.63" contents="Item Qty Each Amount Recording tide gauge, eight-day movement 1 £1,480.00 £1,480.00 Copper float with counterweight 2 £96.50 £193.00 Ruled chart paper, box of 52 sheets 6 £14.50 £87.00 Fitting and levelling, per day 2 £120.00 £240.00 Total £2,000.00" nextZoneID="r1-8"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-8" col="241" row="1400" width="1258" height="136" confidence="0.62" contents="Thcsc prices hold until the end of April and include carriage. If your order reaches us this month, the new gauge will be running well before the summer sailings begin. We shall gladly clean the old one and return it for your museum, free of charge." nextZoneID="r1-9"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-9" col="240" row="1591" width="217" height="45" confidence="0.79" contents="Yours sincerely," nextZoneID="r1-10"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-10" col="244" row="1839" width="257" height="91" confidence="0.69" contents="Hester Marrable Managing Partner" nextZoneID="r1-11"/>
			<DL_ZONE gedi_type="LOGO" id="r1-11" col="230" row="134" width="194" height="193" confidence="0.95" nextZoneID="r1-12"/>
			<DL_ZONE gedi_type="TITLE" id="r1-12" col="454" row="163" width="830" height="124" confidence="0.68" contents="Marrable &amp; Quennick MAKERS OF TIDE GAUGES AND MARINE INSTRUMENTS SINCE 1894" nextZoneID="r1-13"/>
			<DL_ZONE gedi_type="SIGNATURE" id="r1-13" col="259" row="1647" width="327" height="162" confidence="0.81" nextZoneID="r1-14"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-14" col="527" row="2065" width="690" height="63" confidence="0.82" contents="The Old Ropewalk · l8 Chandlers Quay · Port Ellerwick Telephone Ellerwick 4127 · Partners: H. Marrable, J. O. Quennick" nextZoneID="r1-15"/>
			<DL_ZONE gedi_type="LOGO" id="r1-15" col="731" row="531" width="415" height="211" orientationD="13.4" confidence="0.83" contents="RECEIVED 16 MAR 1987 SKELVOE HARBOUR OFFICE" nextZoneID="r1-16"/>
			<DL_ZONE gedi_type="MARKUP" id="r1-16" col="1288" row="1274" width="228" height="93" confidence="0.98" nextZoneID="r1-17"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-17" polygon="(1613,1644);(1609,1698);(1501,1788);(1376,1808);(1311,1811);(1006,1781);(979,1711);(987,1663);(1559,1586);(1574,1598)" confidence="0.92" contents="Agreed - order this week and ask for a spare float! E.T. 17/3"/>
		</DL_PAGE>
	</DL_DOCUMENT>
</GEDI>
