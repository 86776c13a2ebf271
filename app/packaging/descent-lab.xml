<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-descent-lab-study">
    <comment>Descent Lab study</comment>
    <sub-class-of type="application/json"/>
    <icon name="descent-lab"/>
    <glob pattern="*.descent"/>
  </mime-type>
  <mime-type type="application/x-descent-lab-lesson">
    <comment>Descent Lab lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="descent-lab"/>
    <glob pattern="*.descent-lesson"/>
  </mime-type>
</mime-info>
