/**
 * Strategies from other jars. {@link io.tidemark.strategies.plugin.Plugins} finds them, and every
 * fault of theirs is a {@link io.tidemark.strategies.plugin.PluginException}.
 */
@NullMarked
package io.tidemark.strategies.plugin;

import org.jspecify.annotations.NullMarked;
