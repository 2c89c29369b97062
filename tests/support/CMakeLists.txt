carmine_unit_test(fatbin support)
carmine_unit_test(code_metadata support)
carmine_unit_test(hardware support)
carmine_unit_test(capability_map support)
