# Model-labelled, from contact sheets. Pages go by the stems of their files.

# Tobacco800 pages that have a logo, by their stationery.
letterheads:
  philip-morris: >
    aah97e00-page02_1 adh36e00-page2_1 adh36e00_1 aki32e00 amw93e00 anr29e00-page02_1 arz92e00
    atz94a00 bfr18e00-page02_1 bhw64a00 cxk72e00-page03_1 dea05a00 dgw64a00 dwr29e00_1 ewx61c00
    fcb93e00 gcb93e00-page03_1 hcu72e00_1 hki32e00 hmb86c00 qyx61c00 rin95e00 teb06e00 vda05a00
    wme03e00 xch36e00 xme03e00 xqw35e00 yte65e00 ytz94a00 zjy03e00-page02_1 zlw44e00-page02_1
    zrz94a00-page02_1
  bw-star: >
    ald41a00-ernest cjy33f00-page02_1 cmw13f00 dch31f00 dvr41a00 ege23f00_1 gjw13f00 hby31f00_1
    ikw83f00 kjw13f00 miw83f00 nky33f00-page02_1 obh31f00_1 qof23f00 ubd60f00 xyb11c00-page2_1
    yhw13f00_1 zmw13f00
  bw-leaf: >
    azb11c00 djy33f00-page02_1 fhi41f00 gal01c00 gdh93f00 gsj41f00-page02_2 ldh93f00 oky33f00-var
    qat01f00 rsj41f00-page02_2 sdm51f00 ten21f00-full vwd93f00-first_1 xyf43a00-page02_1
  bw-telecopy: >
    hpj41f00 mwj41f00 nnj41f00 qnj41f00 xtj41f00
  microbiological: >
    alk3aa00 ecn9aa00 gwo3aa00 hzq96c00-first jzq96c00
  mount-sinai: >
    drm00d00 lrm00d00-first_1 lrm00d00-first_2
  rjr-memo: >
    aeq93a00 bug83d00 ccl77c00-page02_1 dhr55d00-page02_1 erw85a00 jbs53d00 mos87c00-page02_1
    nir55d00-page02_1 tum33a00
  rjr-gmbh: >
    alz35d00 bea69d00 nea69d00 qlm53d00 rxm78d00-page02_1 yda69d00-page02_1
  american-memo: >
    bbt85f00 bhd80a00 boa85f00 btt85f00-page2_2 btt85f00-page2_3 cry54f00_1 djz54f00 dvw54f00_1
    eey54f00_1 eig45f00 gmk15f00 hst85f00 ibk15f00-page02_1 ibu31a00 juo75f00_1 kma35f00 ljz54f00_1
    mba90a00 mma35f00 mmk15f00 nma35f00 ofy54f00_1 oma35f00 pti31a00_1 qma35f00 qtz54f00_1
    qxf80f00-page01_1 sma35f00 tzs45f00 xyr15f00 yas45f00 yyj15f00-page3_1
  american-letter: >
    afm90c00-first_1 chg15f00-full_1 cqt45f00-page02_1 eoc33a00-page02_1 foc33a00-page02_1 hba45f00
    hua33a00-init irn90c00-page02_1 keo90c00-page02_1 rkc33a00-page02_1 vad45f00-page03_1
    vad45f00-page03_4 vvq90a00-page03_1 wbv90c00-page02_1 wej25f00 zrt45f00
  american-chief: >
    ecv85f00 gcv85f00 hku85f00 jcv75f00_1 jcv75f00_6 jiy01a00-page02_1 jzx41a00 kci90c00
    kcv75f00-page02_1 kcv85f00_1 scv85f00 sfp41a00-page5_1 sfp41a00-page5_2 wut05f00 xtm90c00
  lorillard: >
    ajj10e00 ank41e00 bke80e00 btu54a00 chw80e00_1 cnk41e00-page02_1 dgi64c00 enk41e00-page2_1
    fre41e00 gfz10e00 hbk41e00 huz50e00_1 hwz64c00-var icu98c00 ifw98c00 jfw98c00 jke80e00_1
    ksf09c00_1 mev75d00_1 nff41e00 nrl43c00 ofw98c00 qbh54c00-page02_1 qfw98c00 rzo50e00 ufw98c00
    vmk98c00 wbo3aa00 wky60e00
  five-leaves: >
    asg54f00 bjn43c00-page02_1 bjn43c00-page02_2 cjb54c00 dqn43c00 kjj24f00 nrg54f00-page02_1
    vam30f00-page01_1
  harvard: >
    cxi59c00_1 hpz95d00 ppz95d00 qei59c00 qfj59c00 wfo00a00
  field-sales: >
    pfk90c00 pkj90c00 wzt35f00 xik90c00_1

# Tobacco800 pages that may belong to one of those, and are left out.
unclear: >
  bfx94e00 bsj50c00 cch43f00-page02-var_1 dic45f00_1 gpq38e00-page02_2 gzr94e00-page01_1 upb41f00
  wab91d00-var

# UNLV pages of the set `tables`, by their layout.
layouts:
  prose: >
    0110_099 0147_125 0148_271 0203_075 0685_048 1353_032 1552_032 1830_014 5375_004 5515_011
    5661_024 5955_103 9548_031 9548_034 9550_050 9557_035 9561_049
  two-columns: >
    1238_006 1249_072 1662_034 1740_002 5592_012 5611_010 5611_013 5925_025 9508_064 9510_031
    9510_041 9514_046 9518_015 9522_041 9523_038 9526_028 9536_036 9537_032 9549_030 9553_023
    9565_038 9566_032 9573_040
  numbers: >
    0155_081 0651_013 1012_041 1060_146 1063_086 1124_024 1201_293 1295_064 1339_086 1384_097
    1813_081 5095_019 5117_023 5265_137 5347_192 5365_159 5385_012 5830_158 5830_164 5830_191
    5830_462 5992_072 6580_125 9531_073
  statement: >
    9503_001 9503_027 9507_030 9508_056 9512_043 9516_041 9521_052 9527_018 9541_023 9541_028
    9545_026 9549_023 9566_031
