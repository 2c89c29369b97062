// nvcc: -lcuda
// Runs statements of tests/ptx/forms over edge values, and prints a digest of each one's results.
// STATEMENTS=FILE takes others, one a line; SHOW_INPUTS=1 prints every input and result.
#include "../conformance/ptx/parts/module.h"
#include "../conformance/ptx/parts/values.cuh"

#include <fstream>
#include <regex.h>
#include <sstream>
#include <vector>

const char kSample[] =
#include "sample.inc"
    ;

constexpr int kThreads = 256, kSlots = 5, kStatementsPerKernel = 32;

// The first part of `text` that matches; empty when none does.
std::string search(const std::string &text, const char *pattern) {
    regex_t compiled;
    regmatch_t match{};
    regcomp(&compiled, pattern, REG_EXTENDED);
    const bool found = regexec(&compiled, text.c_str(), 1, &match, 0) == 0;
    regfree(&compiled);
    return found ? text.substr(match.rm_so, match.rm_eo - match.rm_so) : "";
}

Word base_value(Draw draw) { return position_value(draw) % 32; }

// A register takes its values from the pools of its width whose pattern the opcode matches.
const struct Pool {
    char width;
    const char *opcodes;
    Word (*value)(Draw);
} kPools[] = {
    {'p', ".", [](Draw draw) { return draw.noise >> 9 & 1; }},
    {'c', ".", int16_value},
    {'h', "^mov|\\.[bus](8|16)|\\.e.m", int16_value},
    {'h', "\\.f16", f16_value},
    {'h', "\\.bf16", bf16_value},
    {'r', "\\.[bus][0-9]", int32_value},
    {'r', "^(sh[lrf]|vsh|bf[ei]\\.|bmsk|szext|fns)", amount_value},
    {'r', "\\.t?f32", f32_value},
    {'r', "\\.f16x2", pair_value<f16_value>},
    {'r', "\\.bf16x2", pair_value<bf16_value>},
    {'l', "\\.[bus][0-9]", int64_value},
    {'l', "\\.f64", f64_value},
};

// Where a result of this type is a NaN, only that counts.
const struct Format {
    const char *type;
    int bits, fraction_bits, count;
} kFormats[] = {{".f16", 16, 10, 1},   {".f16x2", 16, 10, 2}, {".bf16", 16, 7, 1},
                {".bf16x2", 16, 7, 2}, {".tf32", 32, 23, 1},  {".f32", 32, 23, 1},
                {".f64", 64, 52, 1}};

struct Cell {
    Word sources[kSlots], flag_in, results[2];
};

struct Statement {
    std::string text, opcode;
    std::vector<std::string> results, sources;

    explicit Statement(const std::string &line)
        : text(line), opcode(line.substr(0, line.find(' '))) {
        size_t first_end = line[opcode.size() + 1] == '{' ? line.find('}') : line.find(',');
        for (size_t at = line.find('%'); at != line.npos; at = line.find('%', at + 1))
            (at < first_end ? results : sources).push_back(line.substr(at, 3));
    }

    void draw(Cell *cells) const {
        for (size_t slot = 0; slot < sources.size(); slot++) {
            std::vector<const Pool *> pools;
            for (const Pool &pool : kPools)
                if (pool.width == sources[slot][1] && !search(opcode, pool.opcodes).empty())
                    pools.push_back(&pool);
            for (int i = 0; i < kThreads; i++) {
                int entry = sources.size() == 1  ? i / 2
                            : i < 64 && slot < 2 ? i >> 3 * slot & 7
                            : i < 192            ? Draw::kAnyEntry
                                                 : Draw::kRandom;
                Word random = noise(slot, i);
                auto value = opcode == "fns.b32" && slot == 1
                                 ? base_value
                                 : pools[(random >> 20) % pools.size()]->value;
                cells[i].sources[slot] = value({entry, random});
                cells[i].flag_in = noise(kSlots, i) & 1;
            }
        }
    }

    // The second result is the carry flag, read as an addition reads it.
    std::string ptx(int index) const {
        std::ostringstream out;
        const size_t base = size_t(index) * kThreads * sizeof(Cell);
        auto field = [&](size_t offset) { return "[cell+" + std::to_string(base + offset) + "]"; };
        auto bits = [](const std::string &name) { return 8 << std::string("chrl").find(name[1]); };
        for (size_t slot = 0; slot < sources.size(); slot++) {
            const std::string &name = sources[slot];
            if (name[1] == 'p')
                out << "ld.global.u32 t, " << field(8 * slot) << "; setp.ne.u32 " << name
                    << ", t, 0;\n";
            else
                out << "ld.global.b" << bits(name) << ' ' << name << ", " << field(8 * slot)
                    << ";\n";
        }
        const bool carries = !search(opcode, "^(add|sub|mad)c|\\.cc").empty();
        if (carries)
            out << "ld.global.u32 t, " << field(offsetof(Cell, flag_in))
                << "; add.cc.u32 t, t, -1;\n";
        out << text << '\n';
        if (carries)
            out << "addc.u32 t, 0, 0; st.global.u32 " << field(offsetof(Cell, results[1]))
                << ", t;\n";
        size_t offset = offsetof(Cell, results);
        for (const std::string &name : results) {
            if (name[1] == 'p')
                out << "selp.u32 t, 1, 0, " << name << "; st.global.u32 " << field(offset)
                    << ", t;\n";
            else
                out << "st.global.b" << bits(name) << ' ' << field(offset) << ", " << name << ";\n";
            offset += name[1] == 'p' ? 4 : bits(name) / 8;
        }
        return out.str();
    }

    Word canonical(Word result, const std::string &type) const {
        for (const Format &format : kFormats) {
            for (int i = 0; type == format.type && i < format.count; i++) {
                const Word magnitude = ~Word{0} >> (65 - format.bits),
                           fraction = (Word{1} << format.fraction_bits) - 1;
                if ((result >> i * format.bits & magnitude) > magnitude - fraction)
                    result |= (2 * magnitude + 1) << i * format.bits;
            }
        }
        return result;
    }

    void print(const Cell *cells) const {
        const std::string result_type =
            results[0][1] == 'p' ? ".pred"
                                 : search(opcode, "\\.((b|u|s|f|bf|tf)[0-9]+(x2)?|e.m.x2)");
        Word digest = 0;
        for (const Cell *cell = cells; cell < cells + kThreads; cell++) {
            const Word result = canonical(cell->results[0], result_type);
            digest = ((digest ^ digest >> 29) + result) * 0x9e3779b97f4a7c15 + cell->results[1];
            if (!getenv("SHOW_INPUTS")) continue;
            for (size_t slot = 0; slot < sources.size(); slot++)
                printf("%lx ", cell->sources[slot]);
            printf("c%lx -> %lx %lx\n", cell->flag_in, result, cell->results[1]);
        }
        printf("%s %016lx\n", text.c_str(), digest);
    }
};

class Sample : Line {
public:
    Sample() : Line("statements") {}

private:
    static std::string module_text(const std::vector<Statement> &statements) {
        std::ostringstream out;
        out << ".version 8.5\n.target " << (getenv("TARGET") ? getenv("TARGET") : "sm_86")
            << "\n.address_size 64\n";
        for (size_t first = 0; first < statements.size(); first += kStatementsPerKernel) {
            out << ".entry k" << first << "(.param .u64 cells) {\n"
                << ".reg .pred %p<4>; .reg .b8 %c<8>; .reg .b16 %h<8>; .reg .b32 %r<8>, t; .reg .b64 %l<8>, cell;\n"
                << "ld.param.u64 cell, [cells]; mov.u32 t, %tid.x; mad.wide.u32 cell, t, "
                << sizeof(Cell) << ", cell;\n";
            for (size_t i = first; i < statements.size() && i < first + kStatementsPerKernel; i++)
                out << statements[i].ptx(i - first);
            out << "}\n";
        }
        return out.str();
    }

    void print_words() const override {
        std::stringstream list;
        if (getenv("STATEMENTS"))
            list << std::ifstream(getenv("STATEMENTS")).rdbuf();
        else
            list << kSample;
        std::vector<Statement> statements;
        for (std::string line; getline(list, line);)
            if (!line.empty()) statements.emplace_back(line);
        printf(" %zu\n", statements.size());

        std::vector<Cell> cells(statements.size() * kThreads);
        const size_t bytes = cells.size() * sizeof(Cell);
        for (size_t i = 0; i < statements.size(); i++) statements[i].draw(&cells[i * kThreads]);
        CUmodule module = load(module_text(statements).c_str());
        CUdeviceptr copy = zeroed_words(bytes / 4);
        CHECK(cuMemcpyHtoD(copy, cells.data(), bytes));
        for (size_t first = 0; first < statements.size(); first += kStatementsPerKernel)
            run(module, ("k" + std::to_string(first)).c_str(), {1, kThreads},
                copy + first * kThreads * sizeof(Cell));
        CHECK(cuMemcpyDtoH(cells.data(), copy, bytes));
        for (size_t i = 0; i < statements.size(); i++) statements[i].print(&cells[i * kThreads]);
    }
} sample;
