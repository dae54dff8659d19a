def log = new File(basedir, 'build.log').text
assert (log =~ /Tests run: [1-9]\d*, Failures: 0, Errors: 0, Skipped: 0, Time/).count == 4
assert new File(basedir, 'target/surefire-reports/TEST-com.acme.RidesTest.xml').text.contains('flink-core-1.20')
