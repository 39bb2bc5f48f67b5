"""One small page in each format that GEDI reads. Its image is making.scan's, 600 by 800."""

import json

PAGE = """<?xml version="1.0" encoding="UTF-8"?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Metadata><Creator>a tool</Creator><TranskribusMetadata docId="1"/></Metadata>
<Page imageFilename="C:\\scans\\a.png" imageWidth="600" imageHeight="800" type="content">
  <Border><Coords points="5,5 590,5 590,790 5,790"/></Border>
  <ReadingOrder><OrderedGroup id="g">
    <RegionRefIndexed index="1" regionRef="body"/><RegionRefIndexed index="0" regionRef="head"/>
  </OrderedGroup></ReadingOrder>
  <TextRegion id="body" type="paragraph" orientation="1.5" primaryLanguage="German">
    <Coords points="90,590 350,590 350,690 90,690"/>
    <TextLine id="lower" custom="readingOrder {index:1;}">
      <Coords points="100,660 340,660 340,680 100,680"/>
      <TextEquiv><Unicode>&lt;b&gt; &amp; co</Unicode></TextEquiv>
    </TextLine>
    <TextLine id="upper" custom="readingOrder {index:0;} structure {type:Main\\u0020Line;}">
      <Coords points="100,600 340,598 340,620 100,622"/>
      <Baseline points="100,618 200,617 340,616"/>
      <Word id="w1"><Coords points="100,600 160,600 160,620 100,620"/>
        <Glyph id="c1"><Coords points="100,600 160,600 160,620 100,620"/>
          <TextEquiv><Unicode>Ö</Unicode></TextEquiv></Glyph>
        <TextEquiv conf="0.75"><Unicode>Ö</Unicode></TextEquiv><TextStyle bold="true"/></Word>
      <Word id="w2"><Coords points="180,600 260,600 260,620 180,620"/>
        <TextEquiv><Unicode>شكرا</Unicode></TextEquiv></Word>
      <TextEquiv><Unicode>Ö شكرا</Unicode></TextEquiv>
    </TextLine>
  </TextRegion>
  <TextRegion id="head" custom="structure {type:Title;}">
    <Coords points="90,50 350,50 350,90 90,90"/>
    <TextEquiv><Unicode>=1+1</Unicode></TextEquiv>
  </TextRegion>
  <GraphicRegion id="seal" type="other"><Coords points="400,50 500,50 450,150"/></GraphicRegion>
</Page></PcGts>
"""

ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#">
<Description><MeasurementUnit>pixel</MeasurementUnit>
  <sourceImageInformation><fileName>a.png</fileName></sourceImageInformation></Description>
<Styles><TextStyle ID="f" FONTSIZE="9" FONTSTYLE="italics"/></Styles>
<Tags><OtherTag ID="t" LABEL="MainZone"/></Tags>
<Layout><Page ID="p" WIDTH="600" HEIGHT="800" PHYSICAL_IMG_NR="7"><PrintSpace>
  <TextBlock ID="b" TAGREFS="t" HPOS="90" VPOS="590" WIDTH="260" HEIGHT="100">
    <TextLine ID="l" HPOS="100" VPOS="600" WIDTH="240" HEIGHT="20" BASELINE="618">
      <String ID="s1" CONTENT="Größe" WC="0.5" HPOS="100" VPOS="600" WIDTH="60" HEIGHT="20"/><SP/>
      <String ID="s2" CONTENT="zwei" STYLEREFS="f" HPOS="180" VPOS="600" WIDTH="80" HEIGHT="20"/>
      <HYP CONTENT="-"/>
    </TextLine>
  </TextBlock>
  <Illustration ID="i" HPOS="400" VPOS="50" WIDTH="100" HEIGHT="100"/>
</PrintSpace></Page></Layout></alto>
"""

HOCR = """<html><body>
<div class='ocr_page' title='image "a.png"; bbox 0 0 600 800'>
<p class=ocr_par title="bbox 90 590 350 690">
<span class='ocr_line' title="bbox 100 600 340 620; baseline 0.01 -4; x_size 20">
<span class='ocrx_word' title='bbox 100 600 160 620; x_wconf 96'><strong>Größe</strong></span>
<span class='ocrx_word' title='bbox 180 600 260 620; x_font "A; B"'>R&D</span></span><br>
</div></body></html>
"""

VOC = """<annotation><filename>a.png</filename><size><width>600</width><height>800</height></size>
<object><name>täble</name><difficult>1</difficult>
  <bndbox><xmin>10</xmin><ymin>20.5</ymin><xmax>110</xmax><ymax>70</ymax></bndbox>
  <part><name>head</name>
    <bndbox><xmin>10</xmin><ymin>21</ymin><xmax>110</xmax><ymax>30</ymax></bndbox></part>
</object></annotation>
"""

MADCAT = """<madcat><doc src="a.png"><writer id="w7"/><image><page id="p1" width="600" height="800">
<zone id="z1" type="line"><polygon><point x="100" y="600"/><point x="340" y="600"/>
    <point x="340" y="620"/></polygon>
  <token-image id="t1"><polygon><point x="100" y="600"/><point x="160" y="600"/>
    <point x="160" y="620"/></polygon></token-image>
  <token-image id="t2"><polygon><point x="180" y="600"/><point x="260" y="600"/>
    <point x="260" y="620"/></polygon></token-image>
</zone></page></image><content><section><segment id="s1">
  <token id="s1-1" ref_id="t2"><source>شكرا</source></token>
  <token id="s1-2" ref_id="t1"><source>لك</source></token>
</segment></section></content></doc></madcat>
"""

TSV = """level page_num block_num par_num line_num word_num left top width height conf text
1 1 0 0 0 0 0 0 600 800 -1
2 1 1 0 0 0 90 590 260 100 -1
3 1 1 1 0 0 90 590 260 100 -1
4 1 1 1 1 0 100 600 240 20 -1
5 1 1 1 1 1 100 600 60 20 96.5 "Größe
5 1 1 1 1 2 180 600 80 20 80 zwei
""".replace(" ", "\t")

YOLO = "1 0.100000 0.056250 0.166667 0.062500\n0 0.1 0.1 0.5 0.1 0.3 0.4 0.9\n"
PIXELS = "2\n800 600\n3 TL 1 2 801\n1 IM 480000\n"
DOCBANK = "1\t100\t100\t200\t125\t0\t0\t0\tCMR12\tparagraph\n"


def coco(*names):
    """The same three annotations on each image."""
    shapes = [
        {"category_id": 7, "bbox": [10, 20.5, 100, 50], "segmentation": [], "precedence": 2},
        {"category_id": 3, "segmentation": [[10, 10, 90, 10, 50, 60]], "score": 0.5},
        {"category_id": 3, "segmentation": {"size": [800, 600], "counts": [801, 2, 479197]}},
    ]
    images = [
        {"id": 10 + n, "file_name": name, "width": 600, "height": 800}
        for n, name in enumerate(names)
    ]
    listed = [shape | {"image_id": image["id"]} for image in images for shape in shapes]
    categories = [{"id": 7, "name": "täble"}, {"id": 3, "name": "logo"}, {"id": 9, "name": "rare"}]
    annotations = [{"id": 100 + n, **a} for n, a in enumerate(listed)]
    file = {"info": {"year": 1}, "images": images, "annotations": annotations}
    return json.dumps(file | {"categories": categories}, ensure_ascii=False, indent=1)


LABELME = json.dumps(
    {
        "version": "5.0.1",
        "flags": {"checked": True},
        "shapes": [
            {"label": "täble", "points": [[110, 70], [10, 20]], "shape_type": "rectangle"}
            | {"description": "hello", "group_id": 4, "flags": {"torn": False}},
            {"label": "dot", "points": [[50, 50], [60, 50]], "shape_type": "circle"},
            {"label": "rule", "points": [[1, 1], [9, 2], [20, 2]], "shape_type": "linestrip"},
        ],
        "imagePath": "..\\scans\\a.png",
        "imageData": None,
        "imageHeight": 800,
        "imageWidth": 600,
    },
    ensure_ascii=False,
    indent=1,
)

FILES = {
    "page": ("a.xml", PAGE),
    "alto": ("a.xml", ALTO),
    "hocr": ("a.hocr", HOCR),
    "voc": ("a.xml", VOC),
    "madcat": ("a.madcat.xml", MADCAT),
    "tsv": ("a.tsv", TSV),
    "yolo": ("a.txt", YOLO),
    "pixels": ("a.txt", PIXELS),
    "docbank": ("a.txt", DOCBANK),
    "coco": ("a.json", coco("a.png")),
    "labelme": ("a.json", LABELME),
}


def put(folder, format, change=lambda text: text):
    name, text = FILES[format]
    (folder / name).write_bytes(change(text).encode())
    return folder / name
