// Reversing a host call's arguments leaves alone all that C++ fixes about order and destruction.
// RUN: export CARMINE_TARGETS=gfx1030
// RUN: for flag in -O0 -O2 -g; do nvcc -w -std=c++20 $flag %s -o program; ./program; done
// clang-format off
#include <cassert>
#include <string>

static std::string trace;
int note(int digit) { return trace += char('0' + digit), digit; }
int fail() { throw 0; }

struct held {
    static inline int alive;
    int value;
    held(int value) : value(value) { alive++; }
    held(const held &other) : held(other.value) {}
    ~held() { alive--; }
};
struct pair { int a, b; int first() { return a; } };
template <int A, int B> struct made { made() { note(A); } int get() { return note(B); } };

int two(int a, int b) { return a + b; }
int lent(int a, const held &b) noexcept { return a + b.value; }
int given(held a, held b) { return a.value + b.value; }
template <class... T> int folded(T... digits) { return two((note(digits), ...), 0); }

#define HOLDS(order, ...) do { \
        trace.clear(); \
        try { __VA_ARGS__; } catch (int) {} \
        assert(trace.find(order) != trace.npos && !held::alive); \
    } while (false)

int main(int count, char **) {
    HOLDS("12", two((note(1), note(2)), 0));
    HOLDS("12", two(1 ? note(1), note(2) : 0, 0));
    HOLDS("12", two(made<1, 2>().get(), 0));
    HOLDS("12", two(({ int a = note(1), b = note(2); a + b; }), note(3)));
    HOLDS("12", two([a = note(1), b = note(2)] { return a + b; }(), note(3)));
    HOLDS("12", two(((count ? (void)note(1) : (void)note(3)), note(2)), note(4)));
    HOLDS("12", held h = not(note(1), note(2)));
    HOLDS("12", static_cast<held>(note(1), note(2)));
    HOLDS("12", pair(note(1), note(2)).first());
    HOLDS("12", delete[] new held[2]{note(1), note(2)});
    HOLDS("123", folded(1, 2, 3));
    HOLDS("", lent(fail(), held(note(1))));
    HOLDS("", given(held(fail()), held(note(1))));
    HOLDS("", given(held(note(1)), held(fail())));
}
