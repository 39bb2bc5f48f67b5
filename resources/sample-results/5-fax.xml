<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/" GEDI_version="2.4">
	<DL_DOCUMENT src="5-fax.tif" docTag="xml" NrOfPages="3">
		<DL_PAGE gedi_type="DL_PAGE" src="5-fax.tif" pageID="1" width="1732" height="2232">
			<DL_ZONE gedi_type="TITLE" id="r1-1" col="209" row="470" width="617" height="97" confidence="0.63" contents="FACSIMILE" nextZoneID="r1-2"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-2" col="210" row="695" width="52" height="31" confidence="0.81" contents="To:" nextZoneID="r1-3"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-3" col="420" row="650" width="789" height="76" confidence="0.95" contents="Edwin Tarrowby, Harbour Office" nextZoneID="r1-4"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-4" col="207" row="806" width="69" height="33" confidence="0.66" contents="Fax:" nextZoneID="r1-5"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-5" col="419" row="764" width="390" height="66" confidence="0.62" contents="Skelvoe 2290" nextZoneID="r1-6"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-6" col="210" row="923" width="90" height="31" confidence="0.70" contents="From:" nextZoneID="r1-7"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-7" col="423" row="875" width="365" height="65" confidence="0.80" contents="Nora Veltwick" nextZoneID="r1-8"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-8" col="208" row="1032" width="85" height="35" confidence="0.81" contents="Date:" nextZoneID="r1-9"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-9" col="421" row="990" width="316" height="80" confidence="0.82" contents="21 April 1987" nextZoneID="r1-10"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-10" col="217" row="1147" width="103" height="35" confidence="0.85" contents="Pages:" nextZoneID="r1-11"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-11" col="425" row="1112" width="431" height="58" confidence="0.97" contents="3, with this one" nextZoneID="r1-12"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-12" col="213" row="1256" width="123" height="37" confidence="1.00" contents="Subject:" nextZoneID="r1-13"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-13" col="430" row="1208" width="834" height="70" confidence="0.92" contents="Your crate and the summer sailings" nextZoneID="r1-14"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-14" col="248" row="1424" width="141" height="35" confidence="0.84" contents="Message:" nextZoneID="r1-15"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r1-15" col="284" row="1471.2628157832323" width="780" height="296.565925" confidence="0.88" contents="Edwin, thc spare float comes over on Thursday. Please check the note on the next page and have someone meet the boat. Thanks, Nora" nextZoneID="r1-16"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-16" col="463" row="1979" width="825" height="72" confidence="0.82" contents="If any page is missing or cannot be read, please telephone Ellerwick 3306. Skelvoe Sound Ferries, Ferry House, West Shp, Port Ellerwick" nextZoneID="r1-17"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-17" col="74" row="34" width="1540" height="34" confidence="0.99" contents="21-APR-87 TUE 09:14 SKELVOE SOUND FERRIES ELLERWICK 3307 P.01" nextZoneID="r1-18"/>
			<DL_ZONE gedi_type="LOGO" id="r1-18" col="199" row="182" width="150" height="150" confidence="0.93" nextZoneID="r1-19"/>
			<DL_ZONE gedi_type="TITLE" id="r1-19" col="385" row="217" width="804" height="69" confidence="0.78" contents="Skelvoe Sound Ferries"/>
		</DL_PAGE>
		<DL_PAGE gedi_type="DL_PAGE" src="5-fax.tif" pageID="2" width="1732" height="2232">
			<DL_ZONE gedi_type="MACHINEPRINT" id="r2-1" col="72" row="32" width="1542" height="36" confidence="0.93" contents="21-APR-87 TUE 09:15 SKELVOE SOUND FERRIES ELLERWICK 3307 P.02" nextZoneID="r2-2"/>
			<DL_ZONE gedi_type="LOGO" id="r2-2" col="222" row="168" width="150" height="150" confidence="0.64" nextZoneID="r2-3"/>
			<DL_ZONE gedi_type="TITLE" id="r2-3" col="407" row="216" width="803" height="64" confidence="0.97" contents="Skelvoe Sound Ferries" nextZoneID="r2-4"/>
			<DL_ZONE gedi_type="TITLE" id="r2-4" col="218" row="433" width="618" height="56" confidence="0.62" contents="CONSIGNMENT NOTE" nextZoneID="r2-5"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r2-5" col="1283" row="458" width="240" height="40" confidence="0.86" contents="No. 04718" nextZoneID="r2-6"/>
			<DL_ZONE gedi_type="FORM" id="r2-6" col="202" row="541" width="1333" height="1234" confidence="0.84" nextZoneID="r2-7"/>
			<DL_ZONE gedi_type="HANDPRINT" id="r2-7" polygon="(730,1650);(701,1670);(674,1681);(628,1690);(503,1700);(428,1699);(341,1679);(362,1614);(376,1583);(438,1573);(664,1598)" confidence="0.74" nextZoneID="r2-8"/>
			<DL_ZONE gedi_type="STAMP" id="r2-8" col="1093" row="1518" width="354" height="160" orientationD="-9.5" confidence="0.84" contents="CARRIAGE PAID" nextZoneID="r2-9"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r2-9" col="204" row="1793" width="880" height="47" confidence="0.93" contents="Goods travel at the risk of the owner. Claims must be made within seven days."/>
		</DL_PAGE>
		<DL_PAGE gedi_type="DL_PAGE" src="5-fax.tif" pageID="3" width="1732" height="2232">
			<DL_ZONE gedi_type="TITLE" id="r3-1" col="213" row="442" width="439" height="51" confidence="0.81" contents="MEMORANDUM" nextZoneID="r3-2"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r3-2" col="209" row="560" width="697" height="202" confidence="0.75" contents="TO: All masters and pier staff FROM: N. Veltwick, Traffic Office DATE: 20 April 1987 SUBJECT: Summer sailings" nextZoneID="r3-3"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r3-3" col="208" row="851" width="1219" height="150" confidence="0.85" contents="The summcr timetable starts on Monday 4 May. There will be four crossings each weekday, as set out bclow. The early boat takes freight, which must be on the slip half an hour beforehand." nextZoneID="r3-4"/>
			<DL_ZONE gedi_type="TABLE" id="r3-4" col="272" row="1054" width="585" height="336" confidence="0.80" contents="Boat Leaves Arrives Carries Early 07.30 08.45 Freight, mail Morning 10.15" nextZoneID="r3-5"/>
			<DL_ZONE gedi_type="TABLE" id="r3-5" col="857" row="1054" width="585" height="336" confidence="0.64" contents="11.30 Passengers Afternoon 14.00 15.15 Passengers, cars Evening 18.20 19.35 Passengers, mail" nextZoneID="r3-6"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r3-6" col="206" row="1448" width="1259" height="199" confidence="0.89" contents="At low spring tides there is too little water at the inner berth. On those days masters are to use the north pier, and should ask the harbour office for the reading of the new gauge before they enter the sound." nextZoneID="r3-7"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r3-7" col="222" row="1701" width="1053" height="41" confidence="0.90" contents="Please post a copy of this notice in each waiting room." nextZoneID="r3-8"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r3-8" col="71" row="29" width="1544" height="38" confidence="0.92" contents="21-APR-87 TUE 09:16 SKELVOE SOUND FERRIES ELLERWICK 3307 P.03" nextZoneID="r3-9"/>
			<DL_ZONE gedi_type="LOGO" id="r3-9" col="205" row="175" width="156" height="156" confidence="0.86" nextZoneID="r3-10"/>
			<DL_ZONE gedi_type="TITLE" id="r3-10" col="384" row="211" width="812" height="74" confidence="0.95" contents="Skelvoe Sound Ferries" nextZoneID="r3-11"/>
			<DL_ZONE gedi_type="SIGNATURE" id="r3-11" polygon="(1367,1893);(1350,1907);(1318,1925);(1258,1936);(1071,1946);(980,1927);(993,1886);(1015,1833);(1018,1830);(1077,1818);(1301,1842)" confidence="0.86"/>
		</DL_PAGE>
	</DL_DOCUMENT>
</GEDI>
