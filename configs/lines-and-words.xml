<?xml version="1.0" encoding="UTF-8"?>
<!-- Text lines and words, with their transcription. -->
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/">
  <configuration>
    <type_settings>
      <type_setting_entry gedi_type="DL_TEXTLINEGT" color="#1f6feb" visible="true" key="F1">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
        <type_attribute name="segmentation" default="word" possible_values="{;word;character;line}" ArbitraryVal="false" key1="word" key2="character" key3="line"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="WORD" color="#f07800" visible="true" key="F2">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
        <type_attribute name="lineID" default="" possible_values="{}" ArbitraryVal="true"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="DL_PAGE" color="#808080" visible="true" key="None">
        <type_attribute name="quality" default="" possible_values="{;good;poor;illegible}" ArbitraryVal="false" key1="good" key2="poor" key3="illegible"/>
      </type_setting_entry>
    </type_settings>
  </configuration>
</GEDI>
