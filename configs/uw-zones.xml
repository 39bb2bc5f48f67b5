<?xml version="1.0" encoding="UTF-8"?>
<!-- The ten zone classes of the University of Washington document image database. -->
<GEDI xmlns="http://lamp.cfar.umd.edu/media/projects/GEDI/">
  <configuration>
    <type_settings>
      <type_setting_entry gedi_type="text_sm" color="#1f6feb" visible="true" key="F1">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="text_lg" color="#4338ca" visible="true" key="F2">
        <type_attribute name="contents" default="" possible_values="{}" ArbitraryVal="true"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="math" color="#e0218a" visible="true" key="F3"/>
      <type_setting_entry gedi_type="table" color="#00a3b4" visible="true" key="F4"/>
      <type_setting_entry gedi_type="drawing" color="#7fa800" visible="true" key="F5"/>
      <type_setting_entry gedi_type="halftone" color="#c9a000" visible="true" key="F6"/>
      <type_setting_entry gedi_type="ruling" color="#e02f2f" visible="true" key="F7"/>
      <type_setting_entry gedi_type="logo" color="#f07800" visible="true" key="F8"/>
      <type_setting_entry gedi_type="chm_drawing" color="#8e44ec" visible="true" key="F9"/>
      <type_setting_entry gedi_type="map" color="#12a150" visible="true" key="F10"/>
    </type_settings>
  </configuration>
</GEDI>
