#include <string>
#include <tropism/core/detail/kind_name.hpp>

#include "support/helpers.hpp"

namespace kind_name_test {

namespace {
struct Hidden {};
}  // namespace

template <class...>
struct Nest {
  struct Egg {};
};

TEST_CASE("this compiler names a kind without its scopes and arguments") {
  struct Local {};
  CHECK(tp::detail::name_of_kind<Hidden>() == "Hidden");
  CHECK(tp::detail::name_of_kind<Local>() == "Local");
  CHECK(tp::detail::name_of_kind<Nest<Nest<Hidden>, int[2], void (*)(int)>>() == "Nest");
  CHECK(tp::detail::name_of_kind<Nest<Local, unsigned>::Egg>() == "Egg");
}

TEST_CASE("so do the compilers of Windows") {
  for (const char* kind :
       {"struct Ant", "class zoo::Ant", "struct `anonymous namespace'::Ant",
        "struct `anonymous-namespace'::Ant", "struct main::Ant", "struct zoo::Ant<2,double> ",
        "struct zoo::Ant<struct zoo::Leg<unsigned __int64>,class std::ratio<1,2> > ",
        "struct zoo::Nest<struct zoo::Bee>::Ant", "struct main::<lambda_1>::()::Ant",
        "struct `int __cdecl main(void)'::`2'::Ant"}) {
    const std::string msvc =
        "class std::basic_string_view<char,struct std::char_traits<char> > __cdecl "
        "tropism::detail::name_of_kind<" +
        std::string(kind) + ">(void)";
    INFO(msvc);
    CHECK(tp::detail::bare_type_name(msvc.c_str()) == "Ant");
  }
  for (const char* kind : {"Ant", "(anonymous namespace)::Ant", "zoo::Ant<2, double>",
                           "zoo::Nest<unsigned long long>::Ant"}) {
    const std::string clang_cl =
        "std::string_view tropism::detail::name_of_kind() [Kind = " + std::string(kind) + "]";
    INFO(clang_cl);
    CHECK(tp::detail::bare_type_name(clang_cl.c_str()) == "Ant");
  }
}

}  // namespace kind_name_test
