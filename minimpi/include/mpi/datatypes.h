/* Predefined datatypes and operators, and the constants of the type constructors. */
#ifndef MINIMPI_MPI_DATATYPES_H
#define MINIMPI_MPI_DATATYPES_H

typedef void MPI_User_function(void* invec, void* inoutvec, int* len, MPI_Datatype* datatype);
typedef void MPI_User_function_c(void* invec, void* inoutvec, MPI_Count* len,
                                 MPI_Datatype* datatype);

/* Operators. */
#define MPI_BAND ((MPI_Op)0x28)
#define MPI_BOR ((MPI_Op)0x29)
#define MPI_BXOR ((MPI_Op)0x2a)
#define MPI_LAND ((MPI_Op)0x30)
#define MPI_LOR ((MPI_Op)0x31)
#define MPI_LXOR ((MPI_Op)0x32)
#define MPI_MAX ((MPI_Op)0x23)
#define MPI_MAXLOC ((MPI_Op)0x39)
#define MPI_MIN ((MPI_Op)0x22)
#define MPI_MINLOC ((MPI_Op)0x38)
#define MPI_NO_OP ((MPI_Op)0x3d)
#define MPI_OP_NULL ((MPI_Op)0x20)
#define MPI_PROD ((MPI_Op)0x24)
#define MPI_REPLACE ((MPI_Op)0x3c)
#define MPI_SUM ((MPI_Op)0x21)

/* Pairs, for MPI_MINLOC and MPI_MAXLOC. */
#define MPI_2DOUBLE_PRECISION ((MPI_Datatype)0x231)
#define MPI_2INT ((MPI_Datatype)0x22b)
#define MPI_2INTEGER ((MPI_Datatype)0x232)
#define MPI_2REAL ((MPI_Datatype)0x230)
#define MPI_DOUBLE_INT ((MPI_Datatype)0x229)
#define MPI_FLOAT_INT ((MPI_Datatype)0x228)
#define MPI_LONG_DOUBLE_INT ((MPI_Datatype)0x22d)
#define MPI_LONG_INT ((MPI_Datatype)0x22a)
#define MPI_SHORT_INT ((MPI_Datatype)0x22c)

/* Fortran. */
#define MPI_CHARACTER ((MPI_Datatype)0x21e)
#define MPI_COMPLEX ((MPI_Datatype)0x21b)
#define MPI_COMPLEX16 ((MPI_Datatype)0x2e3)
#define MPI_COMPLEX32 ((MPI_Datatype)0x2eb)
#define MPI_COMPLEX4 ((MPI_Datatype)0x2d3)
#define MPI_COMPLEX8 ((MPI_Datatype)0x2db)
#define MPI_DOUBLE_COMPLEX ((MPI_Datatype)0x21d)
#define MPI_DOUBLE_PRECISION ((MPI_Datatype)0x21c)
#define MPI_INTEGER ((MPI_Datatype)0x219)
#define MPI_INTEGER1 ((MPI_Datatype)0x2c1)
#define MPI_INTEGER16 ((MPI_Datatype)0x2e1)
#define MPI_INTEGER2 ((MPI_Datatype)0x2c9)
#define MPI_INTEGER4 ((MPI_Datatype)0x2d1)
#define MPI_INTEGER8 ((MPI_Datatype)0x2d9)
#define MPI_LOGICAL ((MPI_Datatype)0x218)
#define MPI_LOGICAL1 ((MPI_Datatype)0x2c0)
#define MPI_LOGICAL16 ((MPI_Datatype)0x2e0)
#define MPI_LOGICAL2 ((MPI_Datatype)0x2c8)
#define MPI_LOGICAL4 ((MPI_Datatype)0x2d0)
#define MPI_LOGICAL8 ((MPI_Datatype)0x2d8)
#define MPI_REAL ((MPI_Datatype)0x21a)
#define MPI_REAL16 ((MPI_Datatype)0x2e2)
#define MPI_REAL2 ((MPI_Datatype)0x2ca)
#define MPI_REAL4 ((MPI_Datatype)0x2d2)
#define MPI_REAL8 ((MPI_Datatype)0x2da)

/* C++. */
#define MPI_CXX_BOOL ((MPI_Datatype)0x239)
#define MPI_CXX_DOUBLE_COMPLEX ((MPI_Datatype)0x217)
#define MPI_CXX_FLOAT_COMPLEX ((MPI_Datatype)0x213)
#define MPI_CXX_LONG_DOUBLE_COMPLEX ((MPI_Datatype)0x225)

/* C, and MPI's own. */
#define MPI_AINT ((MPI_Datatype)0x201)
#define MPI_BYTE ((MPI_Datatype)0x247)
#define MPI_CHAR ((MPI_Datatype)0x243)
#define MPI_COUNT ((MPI_Datatype)0x202)
#define MPI_C_BOOL ((MPI_Datatype)0x238)
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_C_DOUBLE_COMPLEX ((MPI_Datatype)0x216)
#define MPI_C_FLOAT_COMPLEX ((MPI_Datatype)0x212)
#define MPI_C_LONG_DOUBLE_COMPLEX ((MPI_Datatype)0x224)
#define MPI_DATATYPE_NULL ((MPI_Datatype)0x200)
#define MPI_DOUBLE ((MPI_Datatype)0x214)
#define MPI_FLOAT ((MPI_Datatype)0x210)
#define MPI_INT ((MPI_Datatype)0x209)
#define MPI_INT16_T ((MPI_Datatype)0x248)
#define MPI_INT32_T ((MPI_Datatype)0x250)
#define MPI_INT64_T ((MPI_Datatype)0x258)
#define MPI_INT8_T ((MPI_Datatype)0x240)
#define MPI_LONG ((MPI_Datatype)0x20a)
#define MPI_LONG_DOUBLE ((MPI_Datatype)0x220)
#define MPI_LONG_LONG ((MPI_Datatype)0x20b)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_OFFSET ((MPI_Datatype)0x203)
#define MPI_PACKED ((MPI_Datatype)0x207)
#define MPI_SHORT ((MPI_Datatype)0x208)
#define MPI_SIGNED_CHAR ((MPI_Datatype)0x244)
#define MPI_UINT16_T ((MPI_Datatype)0x249)
#define MPI_UINT32_T ((MPI_Datatype)0x251)
#define MPI_UINT64_T ((MPI_Datatype)0x259)
#define MPI_UINT8_T ((MPI_Datatype)0x241)
#define MPI_UNSIGNED ((MPI_Datatype)0x20d)
#define MPI_UNSIGNED_CHAR ((MPI_Datatype)0x245)
#define MPI_UNSIGNED_LONG ((MPI_Datatype)0x20e)
#define MPI_UNSIGNED_LONG_LONG ((MPI_Datatype)0x20f)
#define MPI_UNSIGNED_SHORT ((MPI_Datatype)0x20c)
#define MPI_WCHAR ((MPI_Datatype)0x23c)

/* How a type was made. */
#define MPI_COMBINER_CONTIGUOUS 103
#define MPI_COMBINER_DARRAY 112
#define MPI_COMBINER_DUP 102
#define MPI_COMBINER_F90_COMPLEX 114
#define MPI_COMBINER_F90_INTEGER 115
#define MPI_COMBINER_F90_REAL 113
#define MPI_COMBINER_HINDEXED 107
#define MPI_COMBINER_HINDEXED_BLOCK 109
#define MPI_COMBINER_HVECTOR 105
#define MPI_COMBINER_INDEXED 106
#define MPI_COMBINER_INDEXED_BLOCK 108
#define MPI_COMBINER_NAMED 101
#define MPI_COMBINER_RESIZED 116
#define MPI_COMBINER_STRUCT 110
#define MPI_COMBINER_SUBARRAY 111
#define MPI_COMBINER_VALUE_INDEX 117
#define MPI_COMBINER_VECTOR 104

/* Subarrays and distributed arrays. */
#define MPI_DISTRIBUTE_BLOCK 17
#define MPI_DISTRIBUTE_CYCLIC 18
#define MPI_DISTRIBUTE_DFLT_DARG 19
#define MPI_DISTRIBUTE_NONE 16
#define MPI_ORDER_C 12
#define MPI_ORDER_FORTRAN 15

/* For MPI_Type_match_size. */
#define MPI_TYPECLASS_COMPLEX 194
#define MPI_TYPECLASS_INTEGER 192
#define MPI_TYPECLASS_REAL 193

#endif
