/** JCStress scenarios of two actors each. An outcome that a scenario does not list is forbidden. */
@NullMarked
package io.tidemark.jcstress.scenario;

import org.jspecify.annotations.NullMarked;
