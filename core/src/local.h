/* The line solvers' names for the arithmetic. */
#ifndef TRUNDLE_LOCAL_H
#define TRUNDLE_LOCAL_H

#include "fixed/divide.h"
#include "fixed/local.h"
#include "fixed/multiply.h"
#include "fixed/root.h"

#define HOT COMPACT
#define HOT_PART COMPACT static
#define Q30_ONE ONE(30)
#define Q24_ONE ONE(24)
#define difference wrapping_sub
#define square square_q30
#define trundle_dot trundle_dot_q30
#define mul_q30 trundle_mul_q30
#define hypotenuse trundle_hypotenuse
#define trundle_share trundle_muldiv_unsigned
#define trundle_scale trundle_muldiv
#define root_of_product(a, b) trundle_root(trundle_product(a, b))

#endif
