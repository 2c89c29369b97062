/* How NVRTC asks the front end for lowered names: it ends the source with one variable for each
 * expression, numbered from 0, one to a line of a file of this name. */
#pragma once

#define NAME_EXPRESSION_VARIABLE "__carmine_name_%zu"
#define NAME_EXPRESSION_FILE "<name expressions>"
