// usage: validate.js SCHEMA-FOLDER REPORT...: our schemas, in Ajv.
const fs = require('fs');
const Ajv = require('ajv/dist/2020');

const [folder, ...reports] = process.argv.slice(2);
const read = (path) => JSON.parse(fs.readFileSync(path, 'utf8'));
const ajv = new Ajv({strict: false, validateFormats: false});
const schemas = {'2.0': 'run', 'perf/1.0': 'perf', undefined: 'correctness-ab'};
for (const name of ['common', ...Object.values(schemas)]) {
    ajv.addSchema(read(`${folder}/${name}.schema.json`), `${name}.schema.json`);
}
const isValid = (report) => ajv.validate(`${schemas[report.schema_version]}.schema.json`, report);
process.exit(reports.map(read).every(isValid) ? 0 : 1);
