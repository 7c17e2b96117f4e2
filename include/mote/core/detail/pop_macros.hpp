// Brings back the macros that push_macros.hpp set aside.
#pragma pop_macro("emit")
#pragma pop_macro("max")
#pragma pop_macro("min")
