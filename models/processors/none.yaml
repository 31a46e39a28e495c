description: Computing is left out on purpose
free: true
