def log = new File(basedir, 'build.log').text
['generate', 'init', 'run', 'help'].each { assert log.contains("joingen:$it") }
assert log.contains("src/main/joins/typo.yaml:11:16: views has no field 'userid'")
assert log.contains("did you mean 'user_id'?")
assert log.contains('src/main/joins/unit.yaml:12:34: the duration 60 has no unit')
assert !(log =~ /\n\s+at dev\.joingen/)
