<?xml version="1.0" encoding="UTF-8"?>
<!-- The text, its background and the selection keep the theme's colours. -->
<style-scheme id="stagewright-dark" name="Stagewright, dark" version="1.0">
  <style name="current-line" background="#383838"/>
  <style name="line-numbers" foreground="#8b8a87"/>
  <style name="search-match" background="#6b5b14"/>
  <style name="def:comment" foreground="#9a9996"/>
  <style name="def:keyword" foreground="#dc8add" bold="true"/>
  <style name="def:type" foreground="#7fb6f5"/>
  <style name="def:number" foreground="#ffa348"/>
  <style name="def:string" foreground="#6fdc9c"/>
</style-scheme>
