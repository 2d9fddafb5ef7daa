package assay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// Number lists the element types of arrays. NumPy's booleans are read as uint8.
type Number interface {
	uint8 | int32 | uint32 | int64 | uint64 | float64
}

// An Array is in C order.
type Array[T Number] struct {
	Shape []int
	Data  []T
}

const npyLead = "\x93NUMPY\x01\x00"

var npyHeader = regexp.MustCompile(`'descr': '(.*?)', 'fortran_order': (\w+), 'shape': \((.*?)\)`)

// Input reads an array whose elements are exactly of type T; nothing is converted.
func Input[T Number](request *Request, name string) (Array[T], error) {
	path, err := request.InputPath(name)
	if err != nil {
		return Array[T]{}, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return Array[T]{}, err
	}
	array, err := parseNpy[T](content)
	if err != nil {
		err = fmt.Errorf("cannot read %s: %w", path, err)
	}
	return array, err
}

// Output writes an array and lists it in the reply. Without a shape it has one dimension.
func Output[T Number](reply *Reply, name string, data []T, shape ...int) error {
	if len(shape) == 0 {
		shape = []int{len(data)}
	}
	extents, count := "", 1
	for _, extent := range shape {
		extents += strconv.Itoa(extent) + ","
		count *= extent
	}
	if count != len(data) {
		return fmt.Errorf("output %q: %d elements do not fit the shape %v", name, len(data), shape)
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s)}", npyType[T](), extents)
	header += strings.Repeat(" ", 63-(len(npyLead)+2+len(header))%64) + "\n"
	content := binary.LittleEndian.AppendUint16([]byte(npyLead), uint16(len(header)))
	content = Must(binary.Append(append(content, header...), binary.LittleEndian, data))
	return os.WriteFile(reply.OutputPath(name, ".npy"), content, 0o600)
}

func npyType[T Number]() string {
	element := reflect.TypeFor[T]()
	if element.Size() == 1 {
		return "|u1"
	}
	return fmt.Sprintf("<%c%d", element.Name()[0], element.Size())
}

func parseNpy[T Number](content []byte) (array Array[T], err error) {
	rest, isNpy := bytes.CutPrefix(content, []byte(npyLead))
	if !isNpy || len(rest) < 2 || len(rest) < 2+int(binary.LittleEndian.Uint16(rest)) {
		return array, errors.New("it is not a .npy file of version 1")
	}
	end := 2 + int(binary.LittleEndian.Uint16(rest))
	fields, body := npyHeader.FindStringSubmatch(string(rest[2:end])), rest[end:]
	switch {
	case fields == nil:
		return array, errors.New("its header is malformed")
	case strings.Replace(fields[1], "|b1", "|u1", 1) != npyType[T]():
		return array, fmt.Errorf("it holds %s, not %s", fields[1], npyType[T]())
	case fields[2] != "False":
		return array, errors.New("it is not in C order")
	}
	count := 1
	for _, word := range strings.Fields(strings.ReplaceAll(fields[3], ",", " ")) {
		extent, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return array, fmt.Errorf("its shape is malformed: %w", err)
		}
		array.Shape = append(array.Shape, int(extent))
		count *= int(extent)
	}
	if count*int(reflect.TypeFor[T]().Size()) != len(body) {
		return array, fmt.Errorf("its %d bytes do not fit the shape %v", len(body), array.Shape)
	}
	array.Data = make([]T, count)
	_, err = binary.Decode(body, binary.LittleEndian, array.Data)
	return array, err
}
