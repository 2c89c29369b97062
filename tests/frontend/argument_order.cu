// nvcc: -O2
// The host evaluates arguments from the last to the first, as under nvcc with GCC 12 and 13.
#include <complex>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

static int count;
int next() { return ++count; }
int checked() { return count == 100 ? throw std::runtime_error("no more") : ++count; }
std::string word() { return std::to_string(next()); }

struct point {
    int x, y;
    point(int x, int y) : x(x), y(y) {}
    point shifted(int a, int b) const { return {x * 10 + a, y * 10 + b}; }
};

template <class A, class B> int digits(A a, B b) { return 10 * a + b; }
void show(const char *what, point p) { printf("%s %d %d\n", what, p.x, p.y), count = 0; }
point corners(point a, const point &b) { return {digits(a.x, a.y), digits(b.x, b.y)}; }
point lengths(const std::string &a, const std::string &b) { return {int(a.size() + b.size()), 0}; }

template <int, int> struct counter {
    int first;
    counter() : first(next()) {}
    int second() { return digits(first, 0) + next(); }
};

struct boxed {
    int value;
    boxed(int value) : value(value) {}
    ~boxed() {}
};

boxed later() { return (next(), next()); }

point at_start(next(), next());

int main() {
    show("static", at_start);
    float3 v = make_float3(next() / 2.f, 1 + next(), next());
    printf("%g %g %g %d %d\n", v.x, v.y, v.z, next(), next());
    count = 0;
    show("constructor", point(next(), next()));
    show("braces", point{next(), next()});
    show("nested", corners(point(next(), next()), point(next(), next())));
    show("object first", point(next(), 0).shifted(next(), next()));
    show("template", {digits<int, long>(next(), next()), digits(digits<int, int>(next(), 0), 0)});
    show("lambda", [] { return point(next(), next()); }());
    show("angles", point(counter<1, 2>().second(), 0));
    show("commas", {later().value, static_cast<boxed>(next(), next()).value});
    show("temporaries", lengths(word(), word()));

    std::vector<point> points;
    points.emplace_back(next(), next());
    show("references", points[0]);
    point *made = new point(checked(), checked());
    show("new", *made);
    delete made;
    std::complex<double> z(checked(), checked());
    printf("complex %g %g\n", z.real(), z.imag());
    try {
        count = 99;
        show("never", point(checked(), checked()));
    } catch (const std::exception &error) {
        printf("%s at %d\n", error.what(), count);
    }
}
