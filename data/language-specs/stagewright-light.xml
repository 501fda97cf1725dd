<?xml version="1.0" encoding="UTF-8"?>
<!-- The text, its background and the selection keep the theme's colours. -->
<style-scheme id="stagewright-light" name="Stagewright, light" version="1.0">
  <style name="current-line" background="#f3f4f6"/>
  <style name="line-numbers" foreground="#9a9996"/>
  <style name="search-match" background="#fce38a"/>
  <style name="def:comment" foreground="#6b6f73"/>
  <style name="def:keyword" foreground="#613583" bold="true"/>
  <style name="def:type" foreground="#1a5fb4"/>
  <style name="def:number" foreground="#b44300"/>
  <style name="def:string" foreground="#1b7a4d"/>
</style-scheme>
