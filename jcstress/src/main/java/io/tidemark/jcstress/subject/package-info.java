/** What the scenarios run on: the real classes, and controls that are broken on purpose. */
@NullMarked
package io.tidemark.jcstress.subject;

import org.jspecify.annotations.NullMarked;
