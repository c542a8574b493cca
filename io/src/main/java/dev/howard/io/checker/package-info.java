/** The formats of model checkers: PRISM's explicit files, Storm's DRN, and UMB. */
@NullMarked
package dev.howard.io.checker;

import org.jspecify.annotations.NullMarked;
