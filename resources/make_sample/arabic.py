"""Page 3: a leaf of an old Arabic book, about a harbour town's library."""

from . import wear
from .ink import Ink, circle, frame, path, polar, rule, union
from .scanner import Scan, flatbed
from .sheet import WIDTH, Colour, Sheet
from .typeset import Face, block

LEFT, RIGHT, MIDDLE, LEADING = 230, 1410, 820, 84
BODY = Face("Amiri-Regular.ttf", 43, right_to_left=True)
BOLD = "Amiri-Bold.ttf"
RUBRIC: Colour = (158, 44, 34)
SEPIA: Colour = (40, 32, 28)

# A subhead, which may be empty, then its paragraphs.
SECTIONS = [
    [
        "",
        """تقع مكتبة الميناء في زقاق ضيق خلف سوق الصيادين، وهي دار قديمة من طابقين تطل نوافذها
        على البحر. أسسها قبل مئتي عام تاجر كان يحب الكتب، فكان لا يعود من سفر إلا ومعه صندوق من
        المخطوطات، حتى ضاق بها بيته، فجعلها وقفا على طلاب العلم من أهل المدينة وزوارها.""",
        """وتضم المكتبة اليوم نحو ثلاثة آلاف مجلد في الفلك والطب والحساب والشعر. وأنفس ما فيها
        دفاتر الربابنة، فقد دونوا فيها مواسم الرياح ومطالع النجوم وأوقات المد والجزر، ورسموا في
        حواشيها السواحل والخلجان التي مروا بها في رحلاتهم الطويلة.""",
    ],
    [
        "حفظ المخطوطات وترميمها",
        """والرطوبة أشد ما يخشاه القائمون على المكتبة، لأنها تفسد الورق وتذهب بلون الحبر. ولذلك
        تحفظ الكتب في خزائن من خشب الأرز، وتفتح للهواء في الأيام الجافة. فإذا وجد المرمم ورقة
        ممزقة نظفها بفرشاة ناعمة، ثم أصلحها بورق رقيق وغراء من النشا، وتركها تحت ثقل خفيف حتى
        تجف وتستوي.""",
        """وقد بدأت المكتبة منذ أعوام في تصوير مخطوطاتها صفحة بعد صفحة، وإعداد فهرس يذكر عنوان كل
        كتاب واسم ناسخه وتاريخ نسخه، ليقرأها الباحثون أينما كانوا، وتبقى الأصول سليمة للأجيال
        القادمة.""",
    ],
]


def draw() -> Scan:
    sheet = Sheet(seed=3, skew=0.25)
    sheet.press(union([frame(170, 190, 1470, 2020, 3.5), frame(180, 200, 1460, 2010, 1)]), RUBRIC)
    running_head = Face(BODY.file, 32).line("أخبار المدن الساحلية", MIDDLE, 156, "centre")
    sheet.add("MACHINEPRINT", running_head, SEPIA)
    sheet.read("TITLE", Face(BODY.file, 44).line("الفصل الثالث", MIDDLE, 300, "centre"), SEPIA)
    sheet.read("TITLE", Face(BOLD, 88).line("مكتبة الميناء القديمة", MIDDLE, 432, "centre"), RUBRIC)
    sheet.add("GRAPHICS", ornament(530), RUBRIC)
    print_sections(sheet, 665)
    sheet.add("MACHINEPRINT", Face(BODY.file, 38).line("٤٧", MIDDLE, 2085, "centre"), SEPIA)
    wear.show_through(sheet, 0.1)
    wear.age(sheet, 0.13)
    wear.speckle(sheet, 110)
    return flatbed(sheet, paper=(241, 230, 204), binding=WIDTH)


def print_sections(sheet: Sheet, y: int) -> None:
    for subhead, *paragraphs in SECTIONS:
        if subhead:
            sheet.read("TITLE", Face(BOLD, 50).line(subhead, RIGHT, y + 30, "right"), RUBRIC)
            y += LEADING + 46
        for paragraph in paragraphs:
            lines = BODY.paragraph(paragraph, lambda _: (LEFT, RIGHT), y, LEADING, indent=70)
            zone = sheet.read("MACHINEPRINT", block(lines), SEPIA)
            zone.children = [sheet.zone("MACHINEPRINT", line) for line in lines]
            y += LEADING * len(lines) + 20


def ornament(y: int) -> Ink:
    """An eight-pointed star between two rules."""
    centre = (MIDDLE, y)
    parts = [path([polar(centre, 32, turn + 90 * n) for n in range(5)]) for turn in (0, 45)]
    parts.append(circle(centre, 9, filled=True))
    for side in (-1, 1):
        parts.append(circle((MIDDLE + side * 54, y), 5, filled=True))
        parts.append(rule(MIDDLE + side * 74, MIDDLE + side * 290, y, 2))
    return union(parts)
