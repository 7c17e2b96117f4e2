// Sets aside the macros of <windows.h> and Qt that would break Mote's headers, or those that they
// include. pop_macros.hpp brings them back. Both are meant to be included many times.
#pragma push_macro("emit")
#pragma push_macro("max")
#pragma push_macro("min")
#undef emit
#undef max
#undef min
