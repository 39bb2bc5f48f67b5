<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/" GEDI_version="2.4">
	<USER name="sample" date="1/2/2027 10:42" dateFormat="mm/dd/yyyy hh:mm"/>
	<DL_DOCUMENT src="3-arabic.jpg" docTag="xml" NrOfPages="1">
		<DL_PAGE gedi_type="DL_PAGE" src="3-arabic.jpg" pageID="1" width="1732" height="2232">
			<DL_ZONE gedi_type="MACHINEPRINT" id="1" col="724" row="136" width="216" height="47" contents="أخبار المدن الساحلية"/>
			<DL_ZONE gedi_type="TITLE" id="2" col="736" row="281" width="193" height="54" contents="الفصل الثالث" nextZoneID="3"/>
			<DL_ZONE gedi_type="TITLE" id="3" col="560" row="371" width="543" height="103" contents="مكتبة الميناء القديمة" nextZoneID="5"/>
			<DL_ZONE gedi_type="GRAPHICS" id="4" col="539" row="510" width="589" height="72"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="5" col="243" row="641" width="1185" height="309" contents="تقع مكتبة الميناء في زقاق ضيق خلف سوق الصيادين، وهي دار قديمة من طابقين تطل نوافذها على البحر. أسسها قبل مئتي عام تاجر كان يحب الكتب، فكان لا يعود من سفر إلا ومعه صندوق من المخطوطات، حتى ضاق بها بيته، فجعلها وقفا على طلاب العلم من أهل المدينة وزوارها." nextZoneID="10">
				<DL_ZONE gedi_type="MACHINEPRINT" id="6" col="243" row="641" width="1114" height="65" contents="تقع مكتبة الميناء في زقاق ضيق خلف سوق الصيادين، وهي دار قديمة من طابقين"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="7" col="244" row="717" width="1184" height="75" contents="تطل نوافذها على البحر. أسسها قبل مئتي عام تاجر كان يحب الكتب، فكان لا يعود من"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="8" col="244" row="813" width="1181" height="70" contents="سفر إلا ومعه صندوق من المخطوطات، حتى ضاق بها بيته، فجعلها وقفا على طلاب العلم"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="9" col="1085" row="884" width="341" height="66" contents="من أهل المدينة وزوارها."/>
			</DL_ZONE>
			<DL_ZONE gedi_type="MACHINEPRINT" id="10" col="245" row="993" width="1182" height="241" contents="وتضم المكتبة اليوم نحو ثلاثة آلاف مجلد في الفلك والطب والحساب والشعر. وأنفس ما فيها دفاتر الربابنة، فقد دونوا فيها مواسم الرياح ومطالع النجوم وأوقات المد والجزر، ورسموا في حواشيها السواحل والخلجان التي مروا بها في رحلاتهم الطويلة." nextZoneID="14">
				<DL_ZONE gedi_type="MACHINEPRINT" id="11" col="245" row="993" width="1112" height="72" contents="وتضم المكتبة اليوم نحو ثلاثة آلاف مجلد في الفلك والطب والحساب والشعر. وأنفس"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="12" col="247" row="1076" width="1179" height="75" contents="ما فيها دفاتر الربابنة، فقد دونوا فيها مواسم الرياح ومطالع النجوم وأوقات المد والجزر،"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="13" col="437" row="1167" width="990" height="67" contents="ورسموا في حواشيها السواحل والخلجان التي مروا بها في رحلاتهم الطويلة."/>
			</DL_ZONE>
			<DL_ZONE gedi_type="TITLE" id="14" col="997" row="1294" width="430" height="61" contents="حفظ المخطوطات وترميمها" nextZoneID="15"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="15" col="247" row="1391" width="1182" height="322" contents="والرطوبة أشد ما يخشاه القائمون على المكتبة، لأنها تفسد الورق وتذهب بلون الحبر. ولذلك تحفظ الكتب في خزائن من خشب الأرز، وتفتح للهواء في الأيام الجافة. فإذا وجد المرمم ورقة ممزقة نظفها بفرشاة ناعمة، ثم أصلحها بورق رقيق وغراء من النشا، وتركها تحت ثقل خفيف حتى تجف وتستوي." nextZoneID="20">
				<DL_ZONE gedi_type="MACHINEPRINT" id="16" col="247" row="1391" width="1111" height="67" contents="والرطوبة أشد ما يخشاه القائمون على المكتبة، لأنها تفسد الورق وتذهب بلون الحبر."/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="17" col="247" row="1477" width="1181" height="73" contents="ولذلك تحفظ الكتب في خزائن من خشب الأرز، وتفتح للهواء في الأيام الجافة. فإذا"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="18" col="249" row="1561" width="1180" height="72" contents="وجد المرمم ورقة ممزقة نظفها بفرشاة ناعمة، ثم أصلحها بورق رقيق وغراء من النشا،"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="19" col="799" row="1651" width="630" height="62" contents="وتركها تحت ثقل خفيف حتى تجف وتستوي."/>
			</DL_ZONE>
			<DL_ZONE gedi_type="MACHINEPRINT" id="20" col="248" row="1747" width="1183" height="226" contents="وقد بدأت المكتبة منذ أعوام في تصوير مخطوطاتها صفحة بعد صفحة، وإعداد فهرس يذكر عنوان كل كتاب واسم ناسخه وتاريخ نسخه، ليقرأها الباحثون أينما كانوا، وتبقى الأصول سليمة للأجيال القادمة.">
				<DL_ZONE gedi_type="MACHINEPRINT" id="21" col="248" row="1747" width="1111" height="76" contents="وقد بدأت المكتبة منذ أعوام في تصوير مخطوطاتها صفحة بعد صفحة، وإعداد فهرس"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="22" col="249" row="1833" width="1182" height="75" contents="يذكر عنوان كل كتاب واسم ناسخه وتاريخ نسخه، ليقرأها الباحثون أينما كانوا، وتبقى الأصول"/>
				<DL_ZONE gedi_type="MACHINEPRINT" id="23" col="1106" row="1917" width="325" height="56" contents="سليمة للأجيال القادمة."/>
			</DL_ZONE>
			<DL_ZONE gedi_type="MACHINEPRINT" id="24" col="820" row="2077" width="43" height="31" contents="٤٧"/>
		</DL_PAGE>
	</DL_DOCUMENT>
</GEDI>
