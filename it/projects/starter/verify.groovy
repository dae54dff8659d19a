import java.util.zip.ZipFile

def rows = ['{"id":1,"name":"Ada","age":36}', '{"id":2,"name":"Ben","age":null}', '{"id":3,"name":"Cleo","age":29}']
def app = new File(basedir, 'app')

def log = new File(basedir, 'build.log').text
rows.each { assert log.contains(it) }
assert log.contains('2 matched, 3 written')
assert log.contains('1 spec: 0 files written')

def entries = new ZipFile(new File(app, 'target/app.jar')).withCloseable { jar -> jar.entries()*.name }
assert !entries.any { it.startsWith('org/apache/flink/streaming/') || it.startsWith('dev/joingen/') }

def java = new File(System.getProperty('java.home'), 'bin/java').path
def job = new ProcessBuilder(java, '-jar', 'target/app.jar').directory(app).start()
def (out, err) = [new StringBuilder(), new StringBuilder()]
job.waitForProcessOutput(out, err)
assert job.exitValue() == 0 : err
assert out.readLines().sort() == rows
assert err.readLines().size() == 5 : err

// The README shows this project's spec and rows.
def readme = new File(basedir, '../../../../README.md').text
assert readme.contains(new File(app, 'src/main/joins/names-ages.yaml').text.find(/(?s)inputs:.*?(?=tests:)/))
rows.each { assert readme.contains(it) }

// The invoker takes a script's last value as its verdict.
true
