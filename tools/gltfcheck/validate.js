// Prints the errors and warnings that the Khronos validator has for a file, a line each.
const fs = require('fs');
const path = require('path');
const file = process.argv[1];
const beside = async (uri) => fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));
const severities = ['error', 'warning'];
require('gltf-validator')
  .validateBytes(fs.readFileSync(file), { externalResourceFunction: beside, maxIssues: 0 })
  .then((report) => {
    for (const issue of report.issues.messages.filter((each) => each.severity < severities.length)) {
      console.log(severities[issue.severity], issue.code, issue.pointer, issue.message);
    }
  });
