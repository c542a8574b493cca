<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.howard</groupId>
    <artifactId>howard-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>howard-examples</artifactId>
  <description>Textbook and field models, and probability laws for writing more.</description>

  <dependencies>
    <dependency>
      <groupId>dev.howard</groupId>
      <artifactId>howard-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
      <version>1.3</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The examples' sources travel with them, for users to copy. -->
      <resource>
        <directory>src/main/java</directory>
        <includes>
          <include>dev/howard/examples/*.java</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
