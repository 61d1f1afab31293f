test: $(BUILD)/tests/inject.so

$(BUILD)/tests/inject.so: tests/faults/inject.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE_FLAGS) $(WARNINGS) -O2 -shared -fPIC $< -ldl -o $@
