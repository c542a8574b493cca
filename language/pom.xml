<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.howard</groupId>
    <artifactId>howard-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howard-language</artifactId>
  <description>Models in the PRISM language and in JANI, and their properties.</description>

  <dependencies>
    <dependency>
      <groupId>dev.howard</groupId>
      <artifactId>howard-io</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
