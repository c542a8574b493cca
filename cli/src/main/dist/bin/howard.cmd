@echo off
rem Runs howard on the JDK in HOWARD_JAVA_HOME, or else in JAVA_HOME, or else on the PATH.
rem HOWARD_JAVA_OPTS gives more options for the JVM, such as -Xmx8g.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
if defined HOWARD_JAVA_HOME set "java=%HOWARD_JAVA_HOME%\bin\java"
"%java%" "@%~dp0..\jvm.options" %HOWARD_JAVA_OPTS% -jar "%~dp0..\howard.jar" %*
exit /b %errorlevel%
