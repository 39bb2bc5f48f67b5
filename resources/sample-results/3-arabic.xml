<?xml version="1.0" encoding="UTF-8"?>
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/" GEDI_version="2.4">
	<DL_DOCUMENT src="3-arabic.jpg" docTag="xml" NrOfPages="1">
		<DL_PAGE gedi_type="DL_PAGE" src="3-arabic.jpg" pageID="1" width="1732" height="2232">
			<DL_ZONE gedi_type="MARKUP" id="r1-1" col="1500" row="1000" width="110" height="140" nextZoneID="r1-2"/>
			<DL_ZONE gedi_type="TITLE" id="r1-2" col="728" row="273" width="205" height="66" confidence="0.97" contents="الفصل الثالث" nextZoneID="r1-3"/>
			<DL_ZONE gedi_type="TITLE" id="r1-3" col="557" row="370" width="543" height="103" confidence="0.84" contents="مكتبة الميناء القديمة" nextZoneID="r1-4"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-4" col="243" row="638" width="1189" height="313" confidence="0.86" contents="تقع مكتبة الميناء في زقاق ضيق خلف سوق الصيادين، وهي دار قديمة من طابقين تطل نوافذها على البحر. أسسها قبل مئتي عام تاجر كان يحب الكتب، فكان لا يعود من سفر إلا ومعه صندوق من المخطوطات، حتى ضاق بها بيته، فجعلها وقفا على طلاب العلم من أهل المدينة وزوارها." nextZoneID="r1-5"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-5" col="242" row="995" width="1182" height="241" confidence="0.77" contents="وتضم المكتبة اليوم نحو ثلاثة آلاف مجلد في الفلك والطب والحساب والشعر. وأنفس ما فيها دفاتر الربابنة، فقد دونوا فيها مواسم الرياح ومطالع النجوم وأوقات المد والجزر، ورسموا في حواشيها السواحل والخلجان التي مروا بها في رحلاتهم الطويلة." nextZoneID="r1-6"/>
			<DL_ZONE gedi_type="TITLE" id="r1-6" col="988" row="1288" width="442" height="73" confidence="0.78" contents="حفظ المخطوطات وترميمها" nextZoneID="r1-7"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-7" col="250" row="1391" width="1182" height="322" confidence="0.82" contents="والرطوبة أشد ما يخشاه القائمون على المكتبة، لأنها تفسد الورق وتذهب بلون الحبر. ولذلك تحفظ الكتب في خزائن من خشب الأرز، وتفتح للهواء في الأيام الجافة. فإذا وجد المرمم ورقة ممزقة نظفها بفرشاة ناعمة، ثم أصلحها بورق رقيق وغراء من النشا، وتركها تحت ثقل خفيف حتى تجف وتستوي." nextZoneID="r1-8"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-8" col="243" row="1744" width="1193" height="236" confidence="0.95" contents="وقد بدأت المكتبة منذ أعوام في تصوير مخطوطاتها صفحة بعد صفحة، وإعداد فهرس يذكر عنوان كل كتاب واسم ناسخه وتاريخ نسخه، ليقرأها الباحثون أينما كانوا، وتبقى الأصول سليمة للأجيال القادمة." nextZoneID="r1-9"/>
			<DL_ZONE gedi_type="MACHINEPRINT" id="r1-9" col="722" row="132" width="222" height="53" confidence="0.85" contents="أخبار المدن الساحلية" nextZoneID="r1-10"/>
			<DL_ZONE gedi_type="GRAPHICS" id="r1-10" col="542" row="512" width="589" height="72" confidence="0.64"/>
		</DL_PAGE>
	</DL_DOCUMENT>
</GEDI>
