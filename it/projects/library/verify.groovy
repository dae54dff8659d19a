def log = new File(basedir, 'build.log').text
assert (log =~ /Tests run: [1-9]\d*, Failures: 0, Errors: 0, Skipped: 0, Time/).count == 10
assert new File(basedir, 'target/surefire-reports/TEST-com.acme.RidesTest.xml').text.contains('flink-core-1.20')

// The manual shows this test.
def test = new File(basedir, 'src/test/java/com/acme/UnpaidRideTest.java').text
assert new File(basedir, '../../../../docs/tests.md').text.contains(test.substring(test.indexOf('class ')))
