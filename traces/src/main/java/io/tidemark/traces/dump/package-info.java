/** What Kafka's command-line tools print. */
@NullMarked
package io.tidemark.traces.dump;

import org.jspecify.annotations.NullMarked;
