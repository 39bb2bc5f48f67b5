<?xml version="1.0" encoding="UTF-8"?>
<!-- Letters, memos and forms. -->
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/">
  <configuration>
    <type_settings>
      <type_setting_entry gedi_type="MACHINEPRINT" color="#1f6feb" visible="true" key="F1">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
        <type_attribute name="quality" default="" possible_values="{;good;poor;illegible}" ArbitraryVal="false" key1="good" key2="poor" key3="illegible"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="HANDPRINT" color="#12a150" visible="true" key="F2">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
        <type_attribute name="quality" default="" possible_values="{;good;poor;illegible}" ArbitraryVal="false" key1="good" key2="poor" key3="illegible"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="SIGNATURE" color="#e0218a" visible="true" key="F3">
        <type_attribute name="AuthorID" default="" possible_values="{}" ArbitraryVal="true"/>
        <type_attribute name="Overlapped" default="" possible_values="{;Yes;No}" ArbitraryVal="false" key1="Yes" key2="No"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="LOGO" color="#f07800" visible="true" key="F4"/>
      <type_setting_entry gedi_type="STAMP" color="#8e44ec" visible="true" key="F5">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="TABLE" color="#00a3b4" visible="true" key="F6"/>
      <type_setting_entry gedi_type="FORM" color="#a5682a" visible="true" key="F7"/>
      <type_setting_entry gedi_type="GRAPHICS" color="#7fa800" visible="true" key="F8"/>
      <type_setting_entry gedi_type="MARKUP" color="#e02f2f" visible="true" key="F9"/>
      <type_setting_entry gedi_type="TITLE" color="#4338ca" visible="true" key="F10">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="Image" color="#c9a000" visible="true" key="F11"/>
      <type_setting_entry gedi_type="DL_PAGE" color="#808080" visible="true" key="None">
        <type_attribute name="quality" default="" possible_values="{;good;poor;illegible}" ArbitraryVal="false" key1="good" key2="poor" key3="illegible"/>
      </type_setting_entry>
    </type_settings>
  </configuration>
</GEDI>
