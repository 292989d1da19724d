<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>unix_games.clones.snake4</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Snake4</name>
  <summary>Eat fruit, dodge mushrooms and outrun the headbanger</summary>
  <description>
    <p>
      Steer a growing snake to the fruit before it rots, past the mushrooms and away from the headbanger.
      There are five levels, and everyone who plays on the machine shares one table of high scores.
    </p>
    <p>
      This is a Rust clone of snake4 1.0.14 by Sverre H. Huseby, with the same rules, options and score
      file. It plays in a window or, with no display, in a terminal.
    </p>
  </description>
  <launchable type="desktop-id">snake4.desktop</launchable>
  <provides>
    <binary>snake4</binary>
    <binary>snake4scores</binary>
    <binary>snake4-replay</binary>
  </provides>
  <supports>
    <control>keyboard</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
