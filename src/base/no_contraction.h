// The build has MSVC read this before each file. Before its 2022 release it fuses a multiply and an
// add wherever it may use AVX2, which changes the bits, and no option turns just that off.
#pragma fp_contract(off)
