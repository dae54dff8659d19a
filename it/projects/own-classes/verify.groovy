assert new File(basedir, 'build.log').text =~ /Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, .* com.acme.SalesTest/
assert new File(basedir, 'build.log').text =~ /Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, .* com.acme.StockTest/
