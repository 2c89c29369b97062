// What the graph tests share. Each line of output quotes the expression that it reports on.
#pragma once

#include "../conformance/runtime/parts/driver.h"

// The value that a call writes through its first parameter.
template <class T, class Call> T made_by(Call call) {
    T result = {};
    MUST(call(&result));
    return result;
}
#define MADE(Type, function, ...)                                                                  \
    made_by<Type>([&](Type *result) { return function(result, ##__VA_ARGS__); })

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }
