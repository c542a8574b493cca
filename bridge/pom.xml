<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.howard</groupId>
    <artifactId>howard-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howard-bridge</artifactId>
  <description>What the Python package calls. Its tests are those of the package.</description>

  <properties>
    <!-- Not a library. -->
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.howard</groupId>
      <artifactId>howard-examples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.howard</groupId>
      <artifactId>howard-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.howard</groupId>
      <artifactId>howard-language</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.howard</groupId>
      <artifactId>howard-verify</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
