carmine_unit_test(fatbin support)
