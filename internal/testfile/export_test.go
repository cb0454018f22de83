package testfile

// Words lists the verbs and the expectations.
func Words() (words []string) {
	for _, v := range verbs {
		words = append(words, v.name)
	}
	for _, e := range expectations {
		words = append(words, e.key)
	}
	return words
}
