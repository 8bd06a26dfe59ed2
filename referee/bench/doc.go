// Package bench measures the built referee beside the least that any referee can cost. It holds only benchmarks, and
// the script that tries the fair clock under load. docs/performance.md has their commands and figures.
package bench
