# Plain CMake installs nothing, and names the package that it lacks.
not cmake -S "$SOURCE" -B build -DLLVM_ROOT="$PWD/nowhere" 2>errors
tr -s ' \n' ' ' <errors | grep -F 'Install the Debian package clang-22'
