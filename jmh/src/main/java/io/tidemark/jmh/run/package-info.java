/** Plans a run, measures it in interleaved rounds of JMH forks, and writes its result file. */
@NullMarked
package io.tidemark.jmh.run;

import org.jspecify.annotations.NullMarked;
