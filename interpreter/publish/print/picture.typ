// A test page of one picture, to find out whether it can be read.
#image(read(sys.inputs.file, encoding: none))
